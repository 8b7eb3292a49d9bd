import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Run any command or game action that list_commands shows.",
  input: {
    name: z.string(),
    arguments: z.record(z.string(), z.unknown()).optional(),
    game: z.string().optional().describe("For this call only"),
  },
  // What it runs is checked in its own right.
  needs: "nothing",
  relays: { name: "name", arguments: "arguments" },
  scriptable: true,
  filtersFog: true,
  run: ({ name, arguments: args, game }, { bridge, scope }) =>
    bridge.core.dispatch(name, args, { ...scope, game: game ?? scope.game }),
});
