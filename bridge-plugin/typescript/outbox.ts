import type { FromMod } from "../../links/long_poll/native/wire.ts";
import { writeJson } from "./json.ts";

/** A message that has been written but not yet numbered. */
export interface Message {
  type: keyof FromMod;
  json: string;
  bytes: number;
  at: number;
}

/** Under half of the bridge's 16 MiB, so that any message fits in a POST beside the state. */
const MESSAGE_BYTES = 8_000_000;
const ENVELOPE_BYTES = 64;
const MAX_NOTICES = 10_000;
/** An older event would make a rule act on what is long past. */
const FRESH_MS = 10_000;

const encoder = new TextEncoder();

/** Throws if `data` is not JSON, or is too large to send. */
export function toMessage<Type extends keyof FromMod>(type: Type, data: FromMod[Type]): Message {
  const json = writeJson(data);
  const bytes = encoder.encode(json).length;
  if (bytes > MESSAGE_BYTES) throw new Error(`${bytes} bytes is over the ${MESSAGE_BYTES} allowed`);
  return { type, json, bytes, at: Date.now() };
}

/** What waits for the next POST, in order. */
export class Outbox {
  /** Keyed, so that an order's result or later progress takes the place of earlier progress. */
  #waiting = new Map<string | number | symbol, Message>();
  #notices = 0;
  #dropped = 0;

  addForOrder(id: string, message: Message): void {
    this.#waiting.delete(id);
    this.#waiting.set(id, message);
  }

  /** An event, a log line or a player's command. If too many wait, the oldest of the first two are dropped. */
  addNotice(message: Message): void {
    if (message.type === "player_command") return void this.#waiting.set(Symbol(), message);
    this.#waiting.set(++this.#notices, message);
    if (this.#waiting.delete(this.#notices - MAX_NOTICES)) this.#dropped++;
  }

  /** Takes as many messages as fit in one POST. */
  take(): Message[] {
    const taken: Message[] = [];
    let room = MESSAGE_BYTES;
    for (const [key, message] of this.#waiting) {
      if ((room -= message.bytes + ENVELOPE_BYTES) < 0 && taken.length) break;
      taken.push(message);
      this.#waiting.delete(key);
    }
    if (this.#dropped) {
      const message = `${this.#dropped} events and log lines were dropped: too many were waiting.`;
      taken.push(toMessage("log", { level: "warning", message }));
      this.#dropped = 0;
    }
    return taken;
  }

  /** For a new epoch, keeps only recent events, log lines and player commands, `unconfirmed` first. */
  restart(unconfirmed: Message[]): void {
    const kept = [...unconfirmed, ...this.#waiting.values()].filter(({ type, at }) =>
      ["event", "log", "player_command"].includes(type) && Date.now() - at < FRESH_MS
    );
    this.#waiting.clear();
    for (const message of kept) this.addNotice(message);
  }
}
