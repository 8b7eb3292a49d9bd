import { join } from "node:path";
import { z } from "zod";
import { TagalongError } from "../../lib/errors.ts";
import { existsSync } from "../../lib/exists.ts";
import { readIfPresent } from "../../lib/files.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import { decodeText } from "../../lib/text.ts";
import type { Reader } from "../../lib/validate.ts";

/** Some of the player's settings, with their file for errors that point into it. */
export type Config<Settings> = Settings & { file: JsoncFile };

/** Notepad adds ".txt" to a name, and Windows then hides it. */
export const CONFIG_NAME = /^config\.jsonc?(\.txt)?$/i;

/** The player's config, under whichever name they saved it. */
export function configPath(home: string): string {
  return join(home, configNames(home).at(0) ?? "config.jsonc");
}

/** A missing file means the defaults; a faulty one throws. */
export function parseConfig<T>(home: string, reader: Reader<T>, text = readText(home)): Config<T> {
  const file = new JsoncFile(configPath(home), text);
  return { ...file.read(reader), file };
}

/** The settings in force. A faulty file leaves the last good ones, for the next host too. */
export class ConfigInForce<T> {
  current!: Config<T>;
  /** What is wrong with the file. */
  error?: TagalongError;
  /** True while the file is faulty and none was ever good, so that its wishes are unknown. */
  isUnknown = false;
  #text?: string;
  #lastGood: StoredFile<{ text?: string }>;

  constructor(readonly home: string, readonly reader: Reader<T>, store: Store) {
    const shape = z.object({ text: z.string().optional() });
    this.#lastGood = new StoredFile(store, "config", { shape, isCache: true });
    this.reload();
    if (!this.error) return;
    const { text } = this.#lastGood.value;
    try {
      this.isUnknown = text === undefined;
      this.#take(text ?? "");
    } catch {
      this.isUnknown = true;
      this.#take("");
    }
  }

  get problems(): string[] {
    if (!this.error) return [];
    const meanwhile = this.isUnknown ? "No AI is let in until then." : "The earlier settings stay.";
    return [`${this.error.message} ${meanwhile}`];
  }

  /** Reads the file again, and says whether the settings changed. */
  reload(): boolean {
    try {
      const text = readText(this.home);
      const isNew = text !== this.#text || this.isUnknown;
      if (isNew) this.#take(text);
      this.error = undefined;
      this.isUnknown = false;
      return isNew;
    } catch (error) {
      this.error = TagalongError.from(error);
      return false;
    }
  }

  /** Keeps what is in force for the next host. Only a host may write in `state/`. */
  remember(): void {
    if (this.isUnknown || this.#text === this.#lastGood.value.text) return;
    this.#lastGood.keep({ text: this.#text });
  }

  close(): void {
    this.#lastGood.close();
  }

  #take(text: string): void {
    this.current = parseConfig(this.home, this.reader, text);
    this.#text = text;
  }
}

function readText(home: string): string {
  const names = configNames(home);
  if (names.length > 1) {
    const advice = "Move their settings into one, and delete the other.";
    throw new TagalongError("bad_file", `${home} has both ${names.join(" and ")}. ${advice}`);
  }
  const path = join(home, names.at(0) ?? "config.jsonc");
  return decodeText(readIfPresent(path), path);
}

function configNames(home: string): string[] {
  if (!existsSync(home)) return [];
  return [...Deno.readDirSync(home)].map(({ name }) => name).filter((it) => CONFIG_NAME.test(it))
    .sort();
}
