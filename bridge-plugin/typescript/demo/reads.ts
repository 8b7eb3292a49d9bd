import { type Action, action, z } from "../mod.ts";
import { distance, HEIGHT, type Point, WIDTH } from "./cave.ts";
import { entities, readState, viewpoint } from "./state.ts";
import { companionOf } from "./tasks.ts";
import type { World } from "./world.ts";

const centre = { x: z.number().optional(), y: z.number().optional() };
const range = z.number().min(0);

/** The actions that only look. */
export function reads(world: World): Record<string, Action> {
  function around({ x, y }: Partial<Point>): Point {
    const from = viewpoint(world);
    return { x: Math.round(x ?? from.x), y: Math.round(y ?? from.y) };
  }

  return {
    scan: action({
      description: "The terrain around the companion, or around x and y.",
      input: { range: z.int().min(0).max(40).default(20), ...centre },
      readOnly: true,
      run({ range, ...place }): object {
        const { x, y } = around(place);
        const seen = world.cave.view(x - range, x + range, y - range, y + range);
        if (seen.rows[0]?.length) return seen;
        throw new Error(`The cave spans x=0 to ${WIDTH - 1} and y=0 to ${HEIGHT - 1}.`);
      },
    }),
    search_blocks: action({
      description: "Find iron_ore, crystal, ladder, water, lava, spikes or rock, nearest first.",
      input: {
        material: z.string(),
        limit: z.number().min(1).default(20),
        range: range.default(WIDTH),
        ...centre,
      },
      readOnly: true,
      run({ material: wanted, limit, range, ...place }): object {
        const from = around(place);
        const { top, rows } = world.cave.view(0, WIDTH, 0, HEIGHT);
        const matches = rows
          .flatMap((row, i) =>
            row.map((material, x) => ({ material, position: { x, y: top - i } }))
          )
          .filter(({ material }) => material && material.includes(wanted.toLowerCase()))
          .map((block) => ({ ...block, distance: distance(block.position, from) }))
          .filter((block) => block.distance <= range)
          .sort((a, b) => a.distance - b.distance);
        return { matches: matches.slice(0, limit), total: matches.length };
      },
    }),
    get_nearby_items: action({
      description: "The items lying nearby, nearest first.",
      input: { range: range.optional() },
      readOnly: true,
      run: ({ range }) => ({
        items: entities(world, range).filter(({ type }) => type === "item")
          .map(({ item, position, distance }) => ({ item, count: 1, position, distance })),
      }),
    }),
    get_body: action({
      description: "The state of the player or of the companion.",
      input: { player: z.enum(["human", "ai"]) },
      readOnly: true,
      run({ player }): object {
        if (player === "human") return { body: "human", position: world.human };
        companionOf(world);
        return readState(world);
      },
    }),
    screenshot: action({
      description: "A picture of the whole cave.",
      readOnly: true,
      async run(): Promise<object> {
        const { paint } = await import("./picture.ts");
        return { image: { mime_type: "image/png", data: paint(world).toBase64() } };
      },
    }),
  };
}
