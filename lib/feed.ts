import { LIMITS } from "./limits.ts";
import { Listeners } from "./listeners.ts";

export type Numbered<T> = T & { seq: number; time: number };

/** A bounded list of numbered entries, read by cursor: events, the journal, logs and inboxes. */
export class Feed<T extends object> {
  readonly added: Listeners<[Numbered<T>]> = new Listeners();
  /** The number of the newest entry; a cursor that has seen everything. */
  latest = 0;
  #entries: Numbered<T>[] = [];

  constructor(readonly capacity: number = LIMITS.history) {}

  add(entry: T): Numbered<T> {
    const numbered = { seq: ++this.latest, time: Date.now(), ...entry };
    if (this.#entries.push(numbered) > this.capacity) this.#entries.shift();
    this.added.tell(numbered);
    return numbered;
  }

  /** The entries after a cursor, oldest first. A cursor from an earlier host reads them all. */
  after(cursor: number): Numbered<T>[] {
    if (cursor === this.latest) return [];
    return this.#entries.slice(cursor > this.latest ? 0 : cursor - this.latest);
  }

  /** How many entries after a cursor are no longer kept. */
  droppedAfter(cursor: number): number {
    return Math.max(0, this.latest - this.#entries.length - cursor);
  }
}
