import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";

const text = z.string().optional();

export function gameCommands(home: string): Record<string, BridgeCommand> {
  return {
    connect_game: bridgeCommand({
      description: "Find a running game and write its entry, as tagalong connect does.",
      input: {
        link: z.string(),
        name: z.string().describe("For the link's first entry"),
        // Only where to look: the page has no need to name a program or another host.
        settings: z.object({ log: text, folder: text, project: text, product: text }),
      },
      async run({ link: kind, name: firstName, settings: typed }): Promise<{ name: string }> {
        const { connectGame } = await import("../../games/connect.ts");
        const { name } = await connectGame(home, { kind, typed, firstName });
        return { name };
      },
    }),
  };
}
