import { command, z } from "tagalong";

export default command({
  description: "Jump, sideways if x is not 0.",
  input: {
    x: z.number().optional(),
    z: z.number().optional().describe("3D games only"),
    hold_seconds: z.number().min(0).optional(),
  },
  run: (args, { game }) => game.order("jump", args),
});
