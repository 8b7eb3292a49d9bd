import type { z } from "zod";
import { quote, TagalongError } from "../lib/errors.ts";
import { readPath } from "../lib/json.ts";
import type { Store } from "../lib/store.ts";
import { describeProblem } from "../lib/validate.ts";

const FORMAT = 1;

/** One value under `state/`. What could not be read is never written over. */
export class Saved<T extends Record<string, unknown>> {
  problem?: string;

  constructor(readonly store: Store, readonly name: string, readonly shape: z.ZodType<T>) {}

  /** What `use` makes of the value; undefined, with a `problem`, if either cannot be had. */
  read<Used>(use: (value: T) => Used): Used | undefined {
    try {
      const stored = this.store.read(this.name) ?? { format: FORMAT };
      const format = readPath(stored, ["format"]);
      if (format !== FORMAT) throw new Error(`its format is ${quote(format)}, not ${FORMAT}`);
      const { data, error } = this.shape.safeParse(stored);
      if (error) throw new Error(describeProblem(error.issues[0]));
      return use(data);
    } catch (error) {
      const { code, message } = TagalongError.from(error);
      const cause = `state/${this.name}.json cannot be used (${message}). Repair or delete it.`;
      this.problem = `${code === "storage" ? message : cause} Then restart Tagalong.`;
    }
  }

  write(value: T): void {
    if (this.problem) throw new TagalongError("storage", this.problem);
    this.store.write(this.name, { format: FORMAT, ...value });
  }
}
