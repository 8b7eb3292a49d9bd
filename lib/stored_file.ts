import type { z } from "zod";
import { quote, TagalongError } from "./errors.ts";
import { type Fields, readPath } from "./json.ts";
import type { Store } from "./store.ts";
import { describeProblem } from "./validate.ts";

export interface StoredFileOptions<T> {
  /** Its content, without `format`. A missing file reads as `{}`, so give each key a default. */
  shape: z.ZodType<T>;
  /** The first turns format 1 into format 2, and so on. Their number decides today's format. */
  migrations?: ((old: Fields) => Fields)[];
  /** A cache that cannot be read counts as empty, and may be written over. */
  isCache?: boolean;
}

const RETRY_MS = 2000;
/** Compiling a parser for one reading would only slow start-up. */
const READ_ONCE = { jitless: true };

/** One versioned JSON file in `state/`. A file that could not be read is never written over. */
export class StoredFile<T extends object> {
  value: T;
  /** Why the file could not be read. `value` is then empty. */
  readonly unreadable?: string;
  /** Why `value` is not on disk yet. */
  unsaved?: string;
  #store: Store;
  #format: number;
  #retry?: ReturnType<typeof setTimeout>;

  constructor(store: Store, readonly name: string, options: StoredFileOptions<T>) {
    const { shape, migrations = [], isCache } = options;
    this.#store = store;
    this.#format = migrations.length + 1;
    try {
      const { data, error } = shape.safeParse(this.#migrated(migrations), READ_ONCE);
      if (error) throw new Error(describeProblem(error.issues[0]));
      this.value = data;
    } catch (error) {
      this.value = shape.parse({});
      const { code, message } = TagalongError.from(error);
      const cause = `state/${name}.json cannot be used (${message}). Repair or delete it.`;
      if (isCache) return;
      this.unreadable = `${code === "storage" ? message : cause} Then restart Tagalong.`;
    }
  }

  get problem(): string | undefined {
    return this.unreadable ?? this.unsaved;
  }

  /** Saves a new value. If it cannot, it throws a `storage` error and nothing changes. */
  write(value: T): void {
    if (this.unreadable) throw new TagalongError("storage", this.unreadable);
    this.#store.write(this.name, { format: this.#format, ...value });
    this.value = value;
    this.unsaved = undefined;
    clearTimeout(this.#retry);
  }

  /** Takes a new value whatever the disk says, and tries to save it until that works. */
  keep(value: T): void {
    this.value = value;
    try {
      this.write(value);
    } catch (error) {
      this.unsaved = TagalongError.from(error).message;
      clearTimeout(this.#retry);
      if (!this.unreadable) this.#retry = setTimeout(() => this.keep(this.value), RETRY_MS);
    }
  }

  /** Makes a last try at what `keep` could not save. The next host owns the file after this. */
  close(): void {
    if (this.unsaved) this.keep(this.value);
    clearTimeout(this.#retry);
  }

  #migrated(migrations: ((old: Fields) => Fields)[]): Fields {
    const stored = this.#store.read(this.name) ?? { format: this.#format };
    const format = readPath(stored, ["format"]) as number;
    if (!Number.isInteger(format) || format < 1 || format > this.#format) {
      throw new Error(`its format is ${quote(format)}, not ${this.#format}`);
    }
    return migrations.slice(format - 1).reduce((old, migrate) => migrate(old), stored as Fields);
  }
}
