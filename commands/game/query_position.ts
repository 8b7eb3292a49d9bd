import { command, z } from "tagalong";

export default command({
  description: "Draw the terrain around a place as a text map.",
  input: {
    x: z.number(),
    y: z.number(),
    z: z.number().optional().describe("3D games only"),
    range: z.number().min(0).max(40).default(20),
  },
  readOnly: true,
  requires: ["scan"],
  run: (args, { call }) => call("get_map_info", { ...args, range: Math.ceil(args.range) }),
});
