/** Writes down what games report, one JSON object a line, for `replay` to read. */
import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { z } from "zod";
import type { Core } from "../core/core.ts";
import type { Game } from "../core/games/game.ts";
import type { Action } from "../core/games/action.ts";
import { fileError } from "../lib/file_errors.ts";
import type { Fields } from "../lib/json.ts";

export const HEADER = '{"recording":"tagalong","format":1}';

const fields = z.record(z.string(), z.unknown());
const action = z.looseObject({ name: z.string(), description: z.string(), schema: fields });

export const LINE = z.object({
  /** Milliseconds since the header above it. Far beyond the bound, adding a cooldown changes nothing. */
  ms: z.number().min(0).max(1e12),
  game: z.string().optional(),
  /** What the game declares, when it connects. */
  offers: z.object({ names: z.array(z.string()), actions: z.array(action) }).optional(),
  /** A reading: the top-level names that changed, and those that went. */
  state: fields.optional(),
  gone: z.array(z.string()).optional(),
  event: z.string().optional(),
  data: fields.optional(),
});

export type Line = Omit<z.output<typeof LINE>, "offers"> & {
  offers?: { names: readonly string[]; actions: Action[] };
};

/** Adds to the recording at `path` until the returned function is called. */
export function record({ games }: Core, path: string): () => void {
  let file: number | undefined = open(path);
  const start = performance.now();
  const last = new WeakMap<Game, { state: Fields; readings: number }>();

  function write(line: Omit<Line, "ms">): void {
    if (file === undefined) return;
    const ms = Math.round(performance.now() - start);
    try {
      writeFileSync(file, `${JSON.stringify({ ms, ...line })}\n`);
    } catch (error) {
      // A full disk must not take the rules down with it.
      console.error(`The recording has ended. ${fileError("record to", path, error).message}`);
      stop();
    }
  }

  function note(game: Game): void {
    const { name, state, readings } = game;
    if (!last.has(game)) {
      write({ game: name, offers: { names: game.stateNames, actions: game.actions } });
    }
    const before = last.get(game) ?? { state: {}, readings: 0 };
    last.set(game, { state, readings });
    if (readings === before.readings) return;
    const changed = Object.entries(state).filter(([key, value]) => value !== before.state[key]);
    const gone = Object.keys(before.state).filter((key) => !Object.hasOwn(state, key));
    write({ game: name, state: Object.fromEntries(changed), ...gone.length && { gone } });
  }

  function stop(): void {
    for (const unsubscribe of subscriptions) unsubscribe();
    if (file !== undefined) closeSync(file);
    file = undefined;
  }

  const subscriptions = [
    games.changed.add(note),
    games.events.added.add(({ type, game, data }) => {
      if (type === "game_connected" && games.get(game!)) note(games.get(game!)!);
      write({ game, event: type, data });
    }),
  ];
  games.all.forEach(note);
  return stop;
}

/** Never replaces a file, and adds only to a recording. */
function open(path: string): number {
  let file: number | undefined;
  try {
    file = openSync(path, "a+");
    const head = new Uint8Array(HEADER.length);
    const isEmpty = readSync(file, head, 0, head.length, 0) === 0;
    if (!isEmpty && new TextDecoder().decode(head) !== HEADER) {
      throw new Error("it holds something other than a recording. Choose another name.");
    }
    // The last line may have been cut short.
    writeFileSync(file, `${isEmpty ? "" : "\n"}${HEADER}\n`);
    return file;
  } catch (error) {
    if (file !== undefined) closeSync(file);
    throw fileError("record to", path, error);
  }
}
