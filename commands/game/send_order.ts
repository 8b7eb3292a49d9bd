import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Run one of the game's own actions by name. list_commands shows them.",
  input: {
    action: z.string(),
    parameters: z.record(z.string(), z.unknown()).default({}),
  },
  ignores: ["order_id", "pipeline_input", "pipeline_output"],
  relays: { name: "action", arguments: "parameters" },
  scriptable: true,
  filtersFog: true,
  run: ({ action, parameters }, { game }) => game.order(action, parameters),
});
