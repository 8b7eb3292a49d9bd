import { bridgeCommand } from "../bridge.ts";
import { CURSOR, page } from "../page.ts";

export default bridgeCommand({
  description: "Read the orders that have ended: who asked, and how each turned out.",
  input: CURSOR,
  readOnly: true,
  listed: false,
  scriptable: true,
  run(args, { bridge, caller }) {
    const { entries, ...rest } = page(
      bridge.core.games.journal,
      args,
      ({ game, agent }) => caller.seesGame(game) && (caller.seesAll || agent === caller.agent),
    );
    // An error may quote the game, and with it anything that fog of war hides.
    return {
      ...rest,
      entries: caller.seesAll ? entries : entries.map(({ error: _, ...it }) => it),
    };
  },
});
