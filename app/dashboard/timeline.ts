/** Events and ended orders, as one list in a player's words. */
import { clip, quote } from "../../lib/errors.ts";
import type { Event } from "../../core/games/events.ts";
import type { Numbered } from "../../lib/feed.ts";
import type { Games } from "../../core/games/games.ts";
import type { OrderRecord } from "../../core/orders/order.ts";
import type { Cursors, Entry } from "./page/wire.ts";
import { actorOf, agentTitle, gameTitle } from "./titles.ts";

/** Of each feed, in one look. After a flood, the newest are the ones to show. */
const MAX = { speech: 50, others: 100 };

const COPY_MS = 100;

type Words = Omit<Entry, "key" | "time" | "game">;

const OUTCOMES: Record<string, string> = {
  failed: ", which failed",
  cancelled: ", which was cancelled",
  unknown: ", with no known result",
};

/** The journal tells of the first, and the others are for agents. */
const HIDDEN = ["order_interrupted", "mind_answers", "ask_mind"];
/** Those with words of their own that can come by way of a game. */
const FROM_GAMES = ["chat", "interrupt", "attention", "rule_fired", "rule_failed"];

const GAME_NEWS = new Map([
  ["game_connected", "connected"],
  ["game_left", "left"],
  ["game_frozen", "is paused or frozen"],
  ["game_resumed", "is running again"],
  ["body_switched", "switched bodies"],
]);

export function entriesAfter({ events, journal }: Games, cursors: Cursors): Entry[] {
  const happened = events.after(cursors.events).filter((it, i, all) =>
    !HIDDEN.includes(it.type) && !isCopy(it, all[i - 1])
  );
  const entry = (
    feed: string,
    { seq, time, game }: Numbered<{ game?: string }>,
    words: Words,
  ): Entry => (
    { key: `${feed} ${seq} ${time}`, time, game, ...words }
  );
  return [
    ...newest(happened, ({ type }) => type === "chat" || type === "message")
      .map((it) => entry("event", it, eventInWords(it))),
    ...newest(journal.after(cursors.journal), ({ said }) => said !== undefined)
      .map((it) => entry("order", it, orderInWords(it))),
  ].sort((a, b) => a.time - b.time);
}

/** Speech is counted apart, so that a busy rule cannot push it out. */
function newest<T>(all: T[], isSpeech: (it: T) => boolean): T[] {
  const { speech = [], others = [] } = Object.groupBy(
    all,
    (it) => isSpeech(it) ? "speech" : "others",
  );
  return [...speech.slice(-MAX.speech), ...others.slice(-MAX.others)];
}

/** The player's message to everyone is an event for each agent. */
function isCopy(event: Event, before?: Event): boolean {
  if (event.type !== "message" || before?.type !== "message") return false;
  const [a, b] = [event.data, before.data];
  return a.from === "player" && b.from === a.from && b.content === a.content && b.to !== a.to &&
    event.time - before.time < COPY_MS;
}

/** `{"item":"bandage"}` reads as `item: "bandage"`. The text may have been cut short. */
export function describeParameters(json: string): string {
  return json.replace(/^\{|\}$/g, "")
    .replace(/("(?:[^"\\]|\\.)*")(:)?|,/g, (match, text, colon) => {
      if (!text) return ", ";
      return colon ? `${text.slice(1, -1)}: ` : match;
    });
}

function orderInWords(record: OrderRecord): Words {
  const { actor, action, parameters, status, yielded, said, error } = record;
  const by = actorOf(actor);
  if (said && status === "done") {
    return { ...by, what: "in the game", detail: said, tone: "speech" };
  }
  if (yielded) return { ...by, what: `ordered ${action}, which makes way and then goes on` };
  return {
    ...by,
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
  const rule = actorOf({ kind: "rule", name: clip(text("rule"), 64) });
  const ofGame = { kind: "game", who: game ? gameTitle(game) : "Tagalong" } as const;
  const player = actorOf({ kind: "player", name: "" });
  // A game may name an event anything, but cannot speak for the player or an agent.
  switch (fromGame && !FROM_GAMES.includes(type) ? undefined : type) {
    case "message": {
      const from = data.from === "player" ? player : actorOf({ kind: "agent", name: text("from") });
      const isOurs = data.from === "player" || data.to === "player";
      const what = isOurs ? "" : `to ${agentTitle(text("to"))}`;
      return { ...from, what, detail: text("content"), tone: isOurs ? "speech" : undefined };
    }
    case "chat": {
      const stranger = { kind: "game", who: clip(text("from"), 64) } as const;
      const from = data.owner === false ? stranger : player;
      return { ...from, what: "in the game", detail: text("text"), tone: "speech" };
    }
    case "stopped":
      return { ...player, what: "pressed Stop" };
    case "resumed":
      return { ...player, what: "resumed" };
    case "rules_changed":
      return { kind: "rule", who: "Rules", what: `were changed by ${text("by")}` };
    case "rule_fired":
      return { ...rule, what: "fired" };
    case "rule_failed":
      return { ...rule, what: "failed", detail: text("error"), tone: "bad" };
    case "attention":
      return { ...ofGame, what: "reported a fault", detail: text("summary"), tone: "bad" };
    case "interrupt":
      if (data.reason === "died") return { ...ofGame, what: "reports a death", tone: "bad" };
      return { ...ofGame, what: `warns: ${clip(text("reason"), 64).replaceAll("_", " ")}` };
    default: {
      if (GAME_NEWS.has(type)) {
        return { ...ofGame, what: GAME_NEWS.get(type)!, detail: text("why") };
      }
      const what = `reports: ${clip(type, 64).replaceAll("_", " ")}`;
      return { ...ofGame, what, detail: describeParameters(quote(data, 300)) };
    }
  }
}
