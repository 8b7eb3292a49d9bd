import { command, z } from "tagalong";

export default command({
  description: "Find blocks whose material contains the text, nearest first.",
  input: {
    material: z.string(),
    x: z.number().optional(),
    y: z.number().optional(),
    z: z.number().optional().describe("3D games only"),
    range: z.int().min(0).optional(),
    limit: z.int().min(1).default(20),
  },
  readOnly: true,
  run: (args, { game }) => game.order("search_blocks", args),
});
