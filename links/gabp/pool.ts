import { TagalongError } from "../../lib/errors.ts";
import { type Endpoint, Session } from "./session.ts";

/** Each one that is busy holds a thread of the game. */
const MAX_SESSIONS = 16;

/**
 * Lends each call a session. A tool blocks its whole connection in Lib.GAB, so there every call
 * has one to itself; other mods match replies by id on the first, as the specification has it.
 */
export class Pool {
  #endpoint: Endpoint;
  #first: Session;
  #closing = new AbortController();
  #opened = new Set<Session>();
  #idle: Session[] = [];
  #lent = 0;
  #line: (() => void)[] = [];

  constructor(endpoint: Endpoint, first: Session) {
    this.#endpoint = endpoint;
    this.#first = first;
    first.closed.then(() => this.#closing.abort());
  }

  /** An `urgent` call does not wait behind others: the queue allows only one such at a time. */
  async borrow(urgent: boolean): Promise<Session> {
    if (!this.#first.isLibGab) return this.#first;
    if (this.#lent < MAX_SESSIONS || urgent) this.#lent++;
    else await new Promise<void>((resolve) => this.#line.push(resolve));
    try {
      if (!this.#first.isOpen) throw new TagalongError("no_game", "the game has gone.");
      this.#idle = this.#idle.filter(({ isOpen }) => isOpen);
      return this.#idle.pop() ?? await this.#open();
    } catch (error) {
      this.#makeRoom();
      throw error;
    }
  }

  giveBack(session: Session): void {
    if (session === this.#first) return;
    this.#idle.push(session);
    this.#makeRoom();
  }

  /** Resolves once the mod has answered every call on the closed sessions. */
  async drained(): Promise<void> {
    await Promise.all([this.#first, ...this.#opened].map(({ drained }) => drained));
  }

  async #open(): Promise<Session> {
    const session = await Session.open(this.#endpoint, this.#closing.signal);
    this.#opened.add(session);
    session.drained.then(() => this.#opened.delete(session));
    return session;
  }

  #makeRoom(): void {
    const next = this.#lent <= MAX_SESSIONS ? this.#line.shift() : undefined;
    if (next) next();
    else this.#lent--;
  }
}
