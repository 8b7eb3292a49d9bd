import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { TagalongError } from "../lib/errors.ts";
import type { Store } from "../lib/store.ts";
import { StoredFile } from "../lib/stored_file.ts";
import { listRuleFiles, readText, RuleFile, unreadRuleFiles } from "./files.ts";
import type { Review } from "./review.ts";

/** A saved text that does not fit these games. With none of them connected it would look fine. */
const REFUSAL = z.object({ text: z.string(), problem: z.string(), games: z.array(z.string()) });

const LAST_GOOD = z.object({
  files: z.record(z.string(), z.object({ text: z.string(), refusal: REFUSAL.optional() }))
    .default({}),
});

type LastGood = z.output<typeof LAST_GOOD>;

/** The player's rules. A file saved with a mistake leaves its last good version in force. */
export class PlayerRules {
  /** By the name of the file. */
  #problems = new Map<string, string>();
  #folderProblems: string[] = [];
  #files = new Map<string, RuleFile>();
  #lastGood: LastGood["files"];
  #stored: StoredFile<LastGood>;

  constructor(readonly folder: string, store: Store) {
    this.#stored = new StoredFile(store, "rule_files", { shape: LAST_GOOD, isCache: true });
    this.#lastGood = { ...this.#stored.value.files };
  }

  /** The versions that are in force. */
  get files(): RuleFile[] {
    return [...this.#files.values()];
  }

  get problems(): string[] {
    return [...this.#problems.values(), ...this.#folderProblems];
  }

  problemIn(name: string): string | undefined {
    return this.#problems.get(name);
  }

  load(review: Review): void {
    this.#problems.clear();
    try {
      const files = listRuleFiles(this.folder).flatMap((it) => this.#loadFile(it, review) ?? []);
      this.#files = new Map(files.map((file) => [file.name, file]));
      this.#lastGood = Object.fromEntries(files.map(({ name }) => [name, this.#lastGood[name]]));
      this.#folderProblems = unreadRuleFiles(this.folder);
    } catch (error) {
      this.#folderProblems = [TagalongError.from(error).message];
    }
  }

  /** Makes this the last good version of its file. */
  accept(file: RuleFile): RuleFile {
    this.#files.set(file.name, file);
    this.#lastGood[file.name] = { text: file.text };
    return file;
  }

  /** Stores the last good versions for the next host. */
  save(): void {
    const files = { ...this.#lastGood };
    if (!isDeepStrictEqual(files, this.#stored.value.files)) this.#stored.keep({ files });
  }

  close(): void {
    this.#stored.close();
  }

  #loadFile(path: string, review: Review): RuleFile | undefined {
    const name = basename(path);
    const good = this.#files.get(name) ?? this.#restore(path);
    try {
      const text = readText(path);
      if (text === good?.text) return this.accept(good);
      const file = new RuleFile(path, text);
      const games = review.core.games.all.map((game) => game.name);
      const { refusal } = this.#lastGood[name] ?? {};
      const stands = good && refusal?.text === text && refusal.games.length > 0 &&
        !refusal.games.some((game) => games.includes(game));
      if (stands) throw new Error(refusal.problem);
      const error = good && file.errorSince(good, review);
      if (!error) return this.accept(file);
      this.#lastGood[name] = { text: good.text, refusal: { text, problem: error.message, games } };
      throw error;
    } catch (error) {
      const consequence = good ? " Its earlier rules stay." : "";
      this.#problems.set(name, TagalongError.from(error).message + consequence);
      return good;
    }
  }

  /** The version that an earlier host had in force. */
  #restore(path: string): RuleFile | undefined {
    const text = this.#lastGood[basename(path)]?.text;
    try {
      return text === undefined ? undefined : new RuleFile(path, text);
    } catch {
      return undefined;
    }
  }
}
