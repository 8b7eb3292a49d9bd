import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Add a game's starter pack to the player's rule files.",
  input: { game: z.string().optional().describe("By default, those that are connected") },
  listed: false,
  needs: "player",
  async run({ game }, { bridge: { core, rules } }) {
    const { installStarter } = await import("../../contingency/starter.ts");
    const games = game
      ? [core.games.get(game)?.baseName ?? game]
      : core.games.all.map((it) => it.baseName);
    const path = await installStarter(games, rules.options);
    rules.reload();
    return { path };
  },
});
