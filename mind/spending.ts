import { z } from "zod";
import type { Store } from "../lib/store.ts";
import { StoredFile } from "../lib/stored_file.ts";
import type { Settings } from "./settings.ts";
import type { Usage } from "./wire.ts";

const HOUR_MS = 3_600_000;
/** So that a request does not wait for the disk. */
const SAVE_MS = 100;
const NOTHING: Usage = {
  calls: 0,
  input_tokens: 0,
  output_tokens: 0,
  dollars: 0,
  estimated: false,
};

const SHAPE = z.object({
  /** When each call of the last hour was made. */
  times: z.array(z.number()).default([]),
  day: z.string().default(""),
  usage: z.object({
    calls: z.number(),
    input_tokens: z.number(),
    output_tokens: z.number(),
    dollars: z.number(),
    estimated: z.boolean(),
  }).default(NOTHING),
  /** Whether the player has been told of a limit since the last call. */
  told: z.boolean().default(false),
});

/** The calls of the last hour and the cost of today, by the local clock, across restarts. */
export class Spending {
  readonly file: StoredFile<z.output<typeof SHAPE>>;
  #saving?: ReturnType<typeof setTimeout>;

  constructor(store: Store) {
    this.file = new StoredFile(store, "mind_spending", { shape: SHAPE });
  }

  get today(): Usage {
    const { day, usage } = this.file.value;
    return day === new Date().toDateString() ? usage : NOTHING;
  }

  get lastHour(): number[] {
    return this.file.value.times.filter((time) => Math.abs(Date.now() - time) < HOUR_MS);
  }

  /** Why no call may be made now, in the companion's words. */
  limit(
    { calls_per_hour, dollars_per_day }: Settings,
    { isFree = false } = {},
  ): string | undefined {
    // With no count to go by, no limit could hold.
    if (this.file.unreadable) return this.file.unreadable;
    const meanwhile = "My rules keep working, and you can raise the limit on the dashboard.";
    if (!isFree && this.today.dollars >= dollars_per_day) {
      return `I have used today's $${dollars_per_day}, so I cannot think until tomorrow. ${meanwhile}`;
    }
    const { lastHour } = this;
    if (lastHour.length < calls_per_hour) return;
    const freed = (lastHour[lastHour.length - calls_per_hour] ?? Date.now()) + HOUR_MS;
    const minutes = Math.ceil((freed - Date.now()) / 60_000);
    return `I have used my ${calls_per_hour} model calls for this hour, so I cannot think for ` +
      `${minutes} min. ${meanwhile}`;
  }

  /** True the first time that it is asked after a limit is reached. */
  shouldTell(): boolean {
    if (this.file.value.told) return false;
    this.file.keep({ ...this.file.value, told: true });
    return true;
  }

  countCall(): void {
    this.#change({ calls: this.today.calls + 1 });
    Object.assign(this.file.value, { times: [...this.lastHour, Date.now()], told: false });
  }

  add(used: Omit<Usage, "calls">): void {
    const { input_tokens, output_tokens, dollars, estimated } = this.today;
    this.#change({
      input_tokens: input_tokens + used.input_tokens,
      output_tokens: output_tokens + used.output_tokens,
      dollars: dollars + used.dollars,
      estimated: estimated || used.estimated,
    });
  }

  close(): void {
    if (this.#saving !== undefined) this.#save();
    this.file.close();
  }

  #save(): void {
    clearTimeout(this.#saving);
    this.#saving = undefined;
    this.file.keep(this.file.value);
  }

  #change(change: Partial<Usage>): void {
    this.#saving ??= setTimeout(() => this.#save(), SAVE_MS);
    const usage = { ...this.today, ...change };
    this.file.value = { ...this.file.value, day: new Date().toDateString(), usage };
  }
}
