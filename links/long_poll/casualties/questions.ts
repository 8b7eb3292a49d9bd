import { within } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Envelope } from "../envelope.ts";
import type { Outbox } from "./outbox.ts";

const ANSWER_MS = 5000;
const MOST_REQUESTS = 2;

// The mod outlives a host, so pings from different hosts must differ. It reads a 32-bit integer.
let pings = 1 + Math.floor(Math.random() * 2 ** 30);

/** The ping came back without what was asked before it. */
export class MissingAnswer extends TagalongError {
  constructor() {
    super("timeout", "The game's answer was lost. Try again.");
  }
}

/**
 * Matches answers, which carry no id, to their requests. The mod works first in, first out, so
 * each question ends with a numbered ping, and its answers are those just before that ping's ack.
 */
export class Questions {
  #outbox: Outbox;
  #open = new Map<number, PromiseWithResolvers<unknown[]>>();
  #answers: unknown[] = [];
  #closed?: TagalongError;

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  /** One answer for each request. `notices` go first and have none. */
  async ask(requests: Envelope[], notices: Envelope[] = []): Promise<unknown[]> {
    if (this.#closed) throw this.#closed;
    const seq = ++pings;
    const question = Promise.withResolvers<unknown[]>();
    this.#open.set(seq, question);
    const withdraw = this.#outbox.push(...notices, ...requests, { type: "ping", seq, data: {} });
    try {
      const answers = await within(ANSWER_MS, question.promise);
      if (!answers) {
        throw new TagalongError(
          "timeout",
          `The game did not answer in ${ANSWER_MS / 1000} s. Try again.`,
        );
      }
      if (answers.length < requests.length) throw new MissingAnswer();
      return answers.slice(answers.length - requests.length);
    } finally {
      withdraw();
      this.#open.delete(seq);
    }
  }

  answer(data: unknown): void {
    if (this.#answers.push(data) > MOST_REQUESTS) this.#answers.shift();
  }

  acknowledge(seq: number): void {
    this.#open.get(seq)?.resolve(this.#answers);
    this.forget();
  }

  /** After a lost message, which may have been an ack, no answer so far can be placed. */
  forget(): void {
    this.#answers = [];
  }

  close(error: TagalongError): void {
    this.#closed = error;
    for (const { reject } of this.#open.values()) reject(error);
  }
}
