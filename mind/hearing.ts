import { type Event, isFromPlayer } from "../core/games/events.ts";
import { clip, quote } from "../lib/errors.ts";
import { compact } from "./prompt/compact.ts";
import type { Line } from "./wire.ts";

/** The mind learns of these in other ways. */
const IGNORED = new Set(["game_connected", "game_frozen", "game_resumed", "order_interrupted"]);

/** An event as a line of the conversation, and whether it is a reason to call the model. */
export function hear(event: Event): Omit<Line, "time"> & { wakes: boolean } | undefined {
  const { type, data, fromGame } = event;
  const words = data.text ?? data.content ?? "";
  if (isFromPlayer(event)) {
    const text = clip(String(words).trim(), 2000);
    return text ? { kind: "owner", text, wakes: true } : undefined;
  }
  if (type === "chat" || type === "message") {
    return { kind: "other", text: `${quote(data.from, 40)}: ${quote(words, 200)}`, wakes: false };
  }
  if (type === "ask_mind" && !fromGame) {
    return { kind: "rule", text: `${data.from} asks: ${quote(data.message, 1000)}`, wakes: true };
  }
  if (IGNORED.has(type)) return;
  const text = clip(
    `${compact(type)} ${Object.keys(data).length ? compact(data) : ""}`.trim(),
    250,
  );
  const members = Object.entries(data).slice(0, 8)
    .map(([key, it]) => [key, typeof it === "string" ? clip(it, 200) : quote(it)]);
  const noticed = { kind: "event", event: { type, data: Object.fromEntries(members) } } as const;
  if (type === "interrupt" && data.reason === "died") {
    return { ...noticed, text: `The companion died: ${text}`, wakes: true };
  }
  // Its following has failed. A cancel is someone's wish, and calls for nothing.
  const failed = type === "order_ended" && !fromGame && data.code !== "cancelled";
  return { ...noticed, text, wakes: failed };
}

/** A message to everyone is one event for each recipient. */
export function isSameMessage(a: Event, b: Event): boolean {
  return a.type === "message" && b.type === "message" && a.data.from === b.data.from &&
    a.data.content === b.data.content;
}

/** Whether a line begins by telling the companion to stop, which need not wait for a model. */
export function saysStop(text: string): boolean {
  return /^\W*((please|no|hey|ok)\W+)?(stop|halt)\b(?! (by|at|when|after|once|if|before)\b)/i.test(
    text,
  );
}
