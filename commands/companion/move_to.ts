import { command, z } from "tagalong";

export default command({
  description: "Walk to a place; y is up. Returns on arrival, or with the reason it failed.",
  input: {
    x: z.number(),
    y: z.number(),
    z: z.number().optional().describe("3D games only"),
    arrival_distance: z.number().min(0).optional(),
    pathfind: z.boolean().optional(),
  },
  run: (args, { game }) => game.order("move_to", args),
});
