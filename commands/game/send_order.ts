import { command, z } from "tagalong";

export default command({
  description: "Run one of the game's own actions by name. list_commands shows them.",
  input: {
    action: z.string(),
    parameters: z.record(z.string(), z.unknown()).default({}),
    order_id: z.string().optional().describe("Unused"),
    pipeline_input: z.string().optional().describe("Unused"),
    pipeline_output: z.string().optional().describe("Unused"),
  },
  run: ({ action, parameters }, { game }) => game.order(action, parameters),
});
