/** The known games, the config's entries and the running games, matched up as one list. */
import type { Game } from "../../core/games/game.ts";
import type { Installer, KnownGame } from "../../games/known_game.ts";
import { KNOWN_GAMES } from "../../games/mod.ts";
import type { ListedGame } from "../../commands/launch/launcher.ts";
import { TagalongError } from "../../lib/errors.ts";
import { thisMachine } from "../../lib/machine.ts";
import type { GameRow, ModFolder } from "./page/wire.ts";
import { DEMO } from "./titles.ts";

type Entry = Pick<ListedGame, "name" | "link">;

export async function gameRows(
  entries: Entry[],
  running: Game[],
  port: number,
): Promise<GameRow[]> {
  const gameOf = (name: string): Game | undefined => running.find((it) => it.baseName === name);
  const byKnown = Map.groupBy(
    entries,
    (entry) => KNOWN_GAMES.find((known) => isEntryOf(known, entry, gameOf(entry.name))),
  );
  const rows: GameRow[] = [];
  for (const known of KNOWN_GAMES) {
    const { name, title, connect: form } = known;
    const row = {
      title,
      known: name,
      connect: form && { first: form.first, hint: form.hint, notFound: form.notFound },
    };
    const own = byKnown.get(known) ?? [];
    for (const { name: entry } of own) {
      const game = gameOf(entry);
      const state = stateOf(game, true);
      const wrong = game && !isRecognized(known, game)
        ? [`This is not ${title}, but another game.`]
        : [];
      const shown = own.length > 1 ? `${title}: ${entry}` : title;
      rows.push({ ...row, ...state, title: shown, entry, problems: [...wrong, ...state.problems] });
    }
    if (own.length) continue;
    const found = await known.installer?.();
    const installer = found && { target: found.target, folders: modFolders(found, port) };
    const isInstalled = installer?.folders.some((it) =>
      it.mod !== "absent" && !it.obstacles.length
    );
    rows.push({ ...row, ...stateOf(gameOf(name), isInstalled), installer });
  }
  for (const { name } of byKnown.get(undefined) ?? []) {
    rows.push({ title: name, entry: name, ...stateOf(gameOf(name), true) });
  }
  const listed = [DEMO, ...[...KNOWN_GAMES, ...entries].map(({ name }) => name)];
  const others = running.filter(({ baseName }) => !listed.includes(baseName));
  return [...rows, ...others.map((game) => ({ title: game.name, ...stateOf(game) }))];
}

function modFolders(installer: Installer, port: number): ModFolder[] {
  function obstaclesIn(path: string): string[] {
    try {
      const { changes, obstacles = [] } = installer.plan(path, { port });
      return [...obstacles, ...changes.map((it) => `${it}. Press Check to do this.`)];
    } catch (error) {
      return [TagalongError.from(error).message];
    }
  }
  return installer.find(thisMachine())
    .map((it) => ({ ...it, obstacles: it.mod === "current" ? obstaclesIn(it.path) : [] }));
}

/** Where a link serves many games, a closed one can be told only by its name. */
function isEntryOf(known: KnownGame, { name, link }: Entry, game?: Game): boolean {
  if (known.connect?.link !== link) return false;
  if (!known.connect.recognizes || [known.name, ...known.otherNames ?? []].includes(name)) {
    return true;
  }
  return game !== undefined && isRecognized(known, game);
}

function isRecognized({ connect }: KnownGame, { actions }: Game): boolean {
  return connect?.recognizes?.(actions.map(({ name }) => name)) ?? true;
}

function stateOf(game: Game | undefined, isSetUp = false): Pick<GameRow, "status" | "problems"> {
  if (!game || game.status === "gone") return { status: isSetUp ? "closed" : "new", problems: [] };
  return { status: game.status, problems: game.problems };
}
