/** Events and ended orders, as one list in a player's words. */
import { clip, quote } from "../../lib/errors.ts";
import type { Event } from "../../core/games/events.ts";
import type { Numbered } from "../../lib/feed.ts";
import type { Games } from "../../core/games/games.ts";
import type { OrderRecord } from "../../core/orders/order.ts";
import type { Cursors, Entry, Kind } from "./page/wire.ts";

/** Of each feed, in one look. After a flood, the newest are the ones to show. */
const MAX_ENTRIES = 100;

type Words = Omit<Entry, "key" | "time" | "game">;

const OUTCOMES: Record<string, string> = {
  failed: ", which failed",
  cancelled: ", which was cancelled",
  unknown: ", with no known result",
};

const GAME_NEWS = new Map([
  ["game_connected", "connected"],
  ["game_left", "left"],
  ["game_frozen", "is paused or frozen"],
  ["game_resumed", "is running again"],
  ["body_switched", "switched bodies"],
]);

export function entriesAfter({ events, journal }: Games, cursors: Cursors): Entry[] {
  const entry = (feed: string, { seq, time, game }: Numbered<{ game?: string }>): object => ({
    key: `${feed} ${seq} ${time}`,
    time,
    game,
  });
  return [
    ...events.after(cursors.events).slice(-MAX_ENTRIES)
      // The journal tells of an interruption too.
      .filter(({ type }) => type !== "order_interrupted")
      .map((it) => ({ ...entry("event", it), ...eventInWords(it) }) as Entry),
    ...journal.after(cursors.journal).slice(-MAX_ENTRIES)
      .map((it) => ({ ...entry("order", it), ...orderInWords(it) }) as Entry),
  ].sort((a, b) => a.time - b.time);
}

/** Who stands behind a caller's label. */
export function actorOf(label: string): { kind: Kind; who: string } {
  const [, kind, name] = label.match(/^(rule|agent) (.*)$/s) ?? [];
  if (!kind) return { kind: "player", who: "You" };
  return { kind: kind as Kind, who: kind === "rule" ? `Rule ${name}` : agentName(name) };
}

/** `{"item":"bandage"}` reads as `item: "bandage"`. The text may have been cut short. */
export function describeParameters(json: string): string {
  return json.replace(/^\{|\}$/g, "")
    .replace(/("(?:[^"\\]|\\.)*")(:)?|,/g, (match, text, colon) => {
      if (!text) return ", ";
      return colon ? `${text.slice(1, -1)}: ` : match;
    });
}

function agentName(name: string): string {
  return name === "ai" ? "AI" : `Agent ${name}`;
}

function orderInWords({ by, action, parameters, status, error }: OrderRecord): Words {
  return {
    ...actorOf(by),
    what: `ordered ${action}${OUTCOMES[status] ?? ""}`,
    detail: error ? clip(error, 400) : describeParameters(parameters),
    tone: status === "failed" || status === "unknown" ? "bad" : undefined,
  };
}

function eventInWords({ type, game, data, fromGame }: Event): Words {
  const text = (key: string): string => {
    const value = data[key] ?? "";
    return typeof value === "string" ? clip(value, 2000) : quote(value, 200);
  };
  const rule = actorOf(`rule ${clip(text("rule"), 64)}`);
  const ofGame = { kind: "game", who: game ?? "Tagalong" } as const;
  // A game may name an event anything, but cannot speak for the player or an agent.
  if (type === "message" && !fromGame) {
    const from = actorOf(data.from === "player" ? "" : `agent ${data.from}`);
    const to = data.to === "player" ? "you" : agentName(text("to"));
    return { ...from, what: `to ${to}`, detail: text("content"), tone: "speech" };
  }
  if (GAME_NEWS.has(type)) return { ...ofGame, what: GAME_NEWS.get(type)!, detail: text("why") };
  switch (type) {
    case "chat": {
      const what = `chat from ${clip(text("from"), 64)}`;
      return { ...ofGame, what, detail: text("text"), tone: "speech" };
    }
    case "rule_fired":
      return { ...rule, what: "fired" };
    case "rule_failed":
      return { ...rule, what: "failed", detail: text("error"), tone: "bad" };
    case "attention":
      return { ...ofGame, what: "reported a fault", detail: text("summary"), tone: "bad" };
    case "interrupt":
      return { ...ofGame, what: `warns: ${clip(text("reason"), 64).replaceAll("_", " ")}` };
    default: {
      const what = clip(type, 64).replaceAll("_", " ");
      return { ...ofGame, what, detail: describeParameters(quote(data, 300)) };
    }
  }
}
