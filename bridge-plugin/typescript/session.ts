import type { ToMod } from "../../links/long_poll/native/wire.ts";
import { readJson } from "./json.ts";
import type { Message } from "./outbox.ts";

/** The part of `fetch` that the client uses. */
export type Fetch = (
  url: string,
  init: { method: string; body?: string; signal: AbortSignal },
) => Promise<Pick<Response, "status" | "text">>;

export type Incoming = { [Type in keyof ToMod]: { type: Type; data: ToMod[Type] } }[keyof ToMod];

export interface SessionOptions {
  url: string;
  game: string;
  epoch: string;
  fetch: Fetch;
  /** The messages for the next POST; none if there is nothing to say. */
  collect(): Message[];
  receive(message: Incoming): void;
  warn(problem: string): void;
}

/** The bridge holds a poll for 25 s, so a longer silence is a dead connection. */
const REQUEST_MS = 30_000;

/** The requests of one epoch: one poll and one POST at a time, each repeated until it succeeds. */
export class Session {
  /** The messages of the POST in flight. */
  unconfirmed: Message[] = [];
  #options: SessionOptions;
  #ack = 0;
  #seq = 0;
  #posting?: Promise<void>;
  #closed = false;
  /** Each ends a request or a pause early. */
  #cancellers = new Set<() => void>();

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#poll();
  }

  /** Resolves once the bridge has confirmed all that there is to say, or the session has ended. */
  flush(): Promise<void> {
    // A microtask later, so that whatever is said in one go shares a POST.
    return this.#posting ??= Promise.resolve().then(() => this.#post());
  }

  close(): void {
    this.#closed = true;
    for (const stop of this.#cancellers) stop();
  }

  async #poll(): Promise<void> {
    while (!this.#closed) await this.#exchange("GET", "poll");
  }

  async #post(): Promise<void> {
    while (!this.#closed && (this.unconfirmed = this.#options.collect()).length) {
      const lines = this.unconfirmed
        .map(({ type, json }) => `{"type":"${type}","seq":${++this.#seq},"data":${json}}\n`);
      await this.#exchange("POST", "message", lines.join(""));
    }
    this.#posting = undefined;
  }

  async #exchange(method: string, path: string, body?: string): Promise<void> {
    for (let pause = 2; !this.#closed; pause = Math.min(pause * 2, 1000)) {
      // With no bridge running, requests fail for hours on end. That needs no warning.
      const lines = await this.#request(method, path, body).catch(() => undefined);
      if (lines) return lines.forEach((line) => this.#take(line));
      await this.#pause(pause);
    }
  }

  async #request(method: string, path: string, body?: string): Promise<Line[] | undefined> {
    const { url, game, epoch, fetch, warn } = this.#options;
    const request = new AbortController();
    const stop = (): void => request.abort();
    const timer = setTimeout(stop, REQUEST_MS);
    this.#cancellers.add(stop);
    try {
      const address = `${url}/${path}?game=${game}&epoch=${epoch}&ack=${this.#ack}`;
      const response = await fetch(address, { method, body, signal: request.signal });
      const text = await response.text();
      if (response.status === 200) return text.split("\n").filter(Boolean).map(toLine);
      warn(`${url} answered ${response.status}: ${text.slice(0, 200)}`);
    } finally {
      clearTimeout(timer);
      this.#cancellers.delete(stop);
    }
  }

  #take(line: Line): void {
    if (this.#closed) return;
    for (const why of line.skipped ?? []) this.#options.warn(`The bridge skipped ${why}`);
    if (line.seq !== undefined) {
      if (line.seq <= this.#ack) return;
      this.#ack = line.seq;
    }
    if (line.type) this.#options.receive(line as Incoming);
  }

  async #pause(ms: number): Promise<void> {
    if (this.#closed) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, ms);
    this.#cancellers.add(resolve);
    await promise;
    clearTimeout(timer);
    this.#cancellers.delete(resolve);
  }
}

/** A message, or the answer to a POST. */
interface Line {
  type?: string;
  seq?: number;
  skipped?: string[];
}

function toLine(text: string): Line {
  return { ...readJson(text) };
}
