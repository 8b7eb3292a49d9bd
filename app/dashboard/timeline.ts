/** Events and orders, as one list in a player's words. */
import { clip, quote } from "../../lib/errors.ts";
import type { Event } from "../../core/games/events.ts";
import type { Games } from "../../core/games/games.ts";
import { isToldEarly, orderEnded, orderGiven, type Words } from "./order_lines.ts";
import { detailsOf, spaced } from "./page/parts/phrases.ts";
import type { Cursors, Entry, Look } from "./page/wire.ts";
import { actorOf, agentTitle, gameTitle } from "./titles.ts";

/** Of each feed, in one look. After a flood, the newest are the ones to show. */
const MAX = { speech: 50, others: 100 };

const COPY_MS = 100;

/** The journal tells of the first two, and the others are for agents. */
const HIDDEN = ["order_interrupted", "order_ended", "mind_answers", "ask_mind"];
/** Those with words of their own that can come by way of a game. */
const FROM_GAMES = ["chat", "interrupt", "attention", "rule_fired", "rule_failed", "rule_damped"];

const GAME_NEWS = new Map([
  ["game_connected", "connected"],
  ["game_left", "left"],
  ["game_frozen", "is paused or frozen"],
  ["game_resumed", "is running again"],
  ["body_switched", "switched bodies"],
]);

export function timelineAfter(games: Games, cursors: Cursors): Pick<Look, "entries" | "cursors"> {
  const { events, journal } = games;
  const happened = events.after(cursors.events).filter((it, i, all) =>
    !HIDDEN.includes(it.type) && !isCopy(it, all[i - 1])
  );
  const entries = newest(happened, ({ type }) => type === "chat" || type === "message")
    .map((it) => entry(`event ${it.seq} ${it.time}`, it, eventInWords(it)));
  const told = new Set(cursors.orders);
  for (const ended of newest(journal.after(cursors.journal), ({ said }) => said !== undefined)) {
    const id = ended.resumes ?? ended.id;
    const words = orderEnded(ended, told.has(id));
    if (words) entries.push(entry(`end ${ended.seq} ${ended.time}`, ended, words));
    told.add(id);
  }
  const open = games.all.flatMap(({ queue }) => queue.orders)
    .filter((it) => told.has(it.firstId) || isToldEarly(it));
  for (const { firstId, record } of open.filter((it) => !told.has(it.firstId))) {
    entries.push(entry(`order ${firstId}`, { ...record, time: Date.now() }, orderGiven(record)));
  }
  const orders = open.map(({ firstId }) => firstId);
  return {
    entries: entries.sort((a, b) => a.time - b.time),
    cursors: { events: events.latest, journal: journal.latest, orders },
  };
}

function entry(key: string, { time, game }: Pick<Entry, "time" | "game">, words: Words): Entry {
  return { key, time, game, ...words };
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
    case "rule_damped":
      return { ...rule, what: "rests, since it clashes with another rule" };
    case "attention":
      return { ...ofGame, what: "reported a fault", detail: text("summary"), tone: "bad" };
    case "interrupt":
      if (data.reason === "died") return { ...ofGame, what: "reports a death", tone: "bad" };
      return { ...ofGame, what: `warns: ${spaced(clip(text("reason"), 64))}` };
    default: {
      if (GAME_NEWS.has(type)) {
        return { ...ofGame, what: GAME_NEWS.get(type)!, detail: text("why") };
      }
      const what = `reports: ${spaced(clip(type, 64))}`;
      return { ...ofGame, what, detail: detailsOf(quote(data, 300)) };
    }
  }
}
