import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { KNOWN_GAMES } from "../../../games/mod.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import { connectGame, forgetGame, type Search } from "../../games/connect.ts";
import { kindOf } from "../../games/entry.ts";
import type { Host } from "../../host/host.ts";
import { readConfig } from "../../host/settings.ts";
import { gameRows } from "../game_rows.ts";
import type { GameList } from "../page/wire.ts";

export function gameCommands({ home, port }: Host): Record<string, BridgeCommand> {
  return {
    games: bridgeCommand({
      description: "Every game that is known, saved or running, and how far each is set up.",
      readOnly: true,
      async run(_, { bridge: { core: { games }, launcher, problems } }): Promise<GameList> {
        // The file also has the entries with a mistake, which the player may want to forget.
        const entries = await Promise.try(entriesIn, home).catch(() => launcher.entries());
        const rows = await gameRows(entries, games.all, port);
        const refused = [...games.problems.values()];
        const inRows = games.all.flatMap(({ name, problems }) =>
          problems.map((it) => `${name}: ${it}`)
        );
        return {
          rows,
          refused,
          absent: problems().games.filter((it) => ![...refused, ...inRows].includes(it)),
        };
      },
    }),
    connect_game: bridgeCommand({
      description: "Find a known game that is running, and write its entry or correct one.",
      // Only where to look: the page has no need to name a program or another host.
      input: { game: z.string(), entry: z.string().optional(), typed: z.string().default("") },
      async run({ game, entry, typed }, { signal }): Promise<{ name: string }> {
        const named = entry ?? freeName(home, game);
        const search = { ...searchFor(game, typed.trim()), named, signal };
        const { name } = await connectGame(home, search).catch((error) => {
          // Where a link serves many games, the saved entry may lead to another one.
          if (!entry || !search.expect || signal.aborted) throw error;
          return connectGame(home, { ...search, afresh: true });
        });
        return { name };
      },
    }),
    forget_game: bridgeCommand({
      description: "Take a game's entry out of the config.",
      input: { entry: z.string() },
      run: ({ entry }) => forgetGame(home, entry),
    }),
  };
}

function entriesIn(home: string): { name: string; link: string }[] {
  return Object.entries(readConfig(home).games).map(([name, it]) => ({ name, link: kindOf(it) }));
}

function searchFor(game: string, typed: string): Search {
  const { title, connect } = KNOWN_GAMES.find(({ name }) => name === game) ?? {};
  if (!connect) throw new TagalongError("bad_arguments", `${quote(game)} has no way to connect.`);
  const { link, setting, first, recognizes } = connect;
  function expect(actions: string[]): void {
    if (recognizes!(actions)) return;
    throw new TagalongError("no_game", `The game that answered is not ${title}. ${first}`);
  }
  return { kind: link, typed: typed ? { [setting]: typed } : {}, expect: recognizes && expect };
}

function freeName(home: string, wanted: string): string {
  const { games } = readConfig(home);
  let name = wanted;
  for (let n = 2; Object.hasOwn(games, name); n++) name = `${wanted}${n}`;
  return name;
}
