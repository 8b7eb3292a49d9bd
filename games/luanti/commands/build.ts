import { command, z } from "tagalong";

export default command({
  description:
    'Build layers (bottom up; rows of legend letters, "." is air) at x, y, z or on level ' +
    "ground near the companion. Run again at the same corner, it does only what is left.",
  input: {
    x: z.int().optional(),
    y: z.int().optional(),
    z: z.int().optional().describe("x, y and z are the plan's lowest corner"),
    layers: z.array(z.array(z.string())).min(1).describe(
      'From the bottom up. Rows run along z, letters along x; "." is air, a space is left alone',
    ),
    legend: z.record(z.string(), z.string()).describe('Such as {"#": "group:wood"}'),
    replace: z.boolean().default(false).describe("May also dig what someone built"),
    obtain: z.boolean().default(false).describe("First obtain the materials that it lacks"),
  },
  requires: ["get_blocks", "get_recipes", "scan", "dig", "place", "climb_down"],
  listed: false,
  run: async (project, context) => (await import("../build/build.ts")).build(project, context),
});
