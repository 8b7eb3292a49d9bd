import { isFromPlayer } from "../../core/games/events.ts";
import type { Games } from "../../core/games/games.ts";
import { quote } from "../../lib/errors.ts";
import type { Memory } from "./memory.ts";

/** One stay in a world, from its connecting to its leaving. */
interface Visit {
  identity: string;
  /** How often each action was done. */
  done: Map<string, number>;
  deaths: number;
  /** The player's last lines. */
  asked: string[];
}

/**
 * Sums up each visit to a world in one line of its history, with no call to a model. Returns the
 * function that ends this, and with it the visits under way.
 */
export function keepChronicle(games: Games, memory: Memory): () => void {
  const visits = new Map<string, Visit>();
  function end(name: string): void {
    const visit = visits.get(name);
    visits.delete(name);
    if (visit?.done.size) memory.of(visit).addHistory(summarize(visit));
  }

  const removers = [
    games.events.added.add((event) => {
      const { type, data, game = "" } = event;
      if (type === "game_left" && !event.fromGame) return end(game);
      const identity = games.get(game)?.identity;
      if (identity === undefined) return;
      const visit = visits.getOrInsert(game, { identity, done: new Map(), deaths: 0, asked: [] });
      if (type === "interrupt" && data.reason === "died") visit.deaths++;
      // A message on the dashboard may have been for one agent alone.
      if (type !== "chat" || !isFromPlayer(event)) return;
      visit.asked = [...new Set([...visit.asked, quote(data.text, 50)])].slice(-2);
    }),
    games.journal.added.add(({ game, action, status }) => {
      const isChange = action !== "say" && games.get(game)?.findAction(action)?.readOnly !== true;
      const done = visits.get(game)?.done;
      if (status === "done" && isChange) done?.set(action, (done.get(action) ?? 0) + 1);
    }),
  ];
  return () => {
    for (const remove of removers) remove();
    for (const name of [...visits.keys()]) end(name);
  };
}

function summarize({ done, deaths, asked }: Visit): string {
  const most = [...done].sort(([, a], [, b]) => b - a).slice(0, 4);
  return [
    `Did ${most.map(([action, times]) => `${action} x${times}`).join(", ")}`,
    deaths ? `died x${deaths}` : [],
    asked.length ? `the player last said ${asked.join(", ")}` : [],
  ].flat().join("; ");
}
