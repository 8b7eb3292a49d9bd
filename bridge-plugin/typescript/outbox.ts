import type { FromMod } from "../../links/long_poll/native/wire.ts";

/** A message that has been written but not yet numbered. */
export interface Message {
  type: keyof FromMod;
  json: string;
  bytes: number;
  at: number;
}

/** Under half of the bridge's 16 MiB, so that any message fits in a POST beside the state. */
const MESSAGE_BYTES = 8_000_000;
const MAX_NOTICES = 1000;
/** An older event would make a rule act on what is long past. */
const FRESH_MS = 10_000;

const encoder = new TextEncoder();

/** Throws if `data` is not JSON, or is too large to send. */
export function toMessage<Type extends keyof FromMod>(type: Type, data: FromMod[Type]): Message {
  const json = JSON.stringify(data);
  const bytes = encoder.encode(json).length;
  if (bytes > MESSAGE_BYTES) throw new Error(`${bytes} bytes is over the ${MESSAGE_BYTES} allowed`);
  return { type, json, bytes, at: Date.now() };
}

/** What waits for the next POST, in order. */
export class Outbox {
  /** Keyed, so that an order's result or later progress takes the place of earlier progress. */
  #waiting = new Map<string | number, Message>();
  #notices = 0;

  addForOrder(id: string, message: Message): void {
    this.#waiting.delete(id);
    this.#waiting.set(id, message);
  }

  /** With no bridge listening, the oldest notices make way. */
  addNotice(message: Message): void {
    this.#waiting.set(++this.#notices, message);
    this.#waiting.delete(this.#notices - MAX_NOTICES);
  }

  /** Takes as many messages as fit in one POST. */
  take(): Message[] {
    const taken: Message[] = [];
    let room = MESSAGE_BYTES;
    for (const [key, message] of this.#waiting) {
      if ((room -= message.bytes) < 0) break;
      taken.push(message);
      this.#waiting.delete(key);
    }
    return taken;
  }

  /** Keeps what a new epoch still cares for: recent notices, the `unconfirmed` ones first. */
  restart(unconfirmed: Message[]): void {
    const kept = [...unconfirmed, ...this.#waiting.values()].filter(({ type, at }) =>
      ["event", "log", "player_command"].includes(type) && Date.now() - at < FRESH_MS
    );
    this.#waiting.clear();
    for (const message of kept) this.addNotice(message);
  }
}
