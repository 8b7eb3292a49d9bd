import type { Game } from "../../core/games/game.ts";
import type { Store } from "../../lib/store.ts";
import { Notebook } from "./notebook.ts";

/** One notebook for each world, read when it is first needed. */
export class Memory {
  #store: Store;
  #books = new Map<string, Notebook>();

  constructor(store: Store) {
    this.#store = store;
  }

  of({ identity }: Pick<Game, "identity">): Notebook {
    if (!this.#books.has(identity)) this.#books.set(identity, new Notebook(this.#store, identity));
    return this.#books.get(identity)!;
  }

  get problems(): string[] {
    return [...this.#books.values()].flatMap(({ file }) => file.problem ?? []);
  }

  close(): void {
    for (const { file } of this.#books.values()) file.close();
  }
}
