import { type Action, action, z } from "../mod.ts";
import { distance } from "./cave.ts";
import { companionOf, type Task, type Tasks } from "./tasks.ts";
import { follow, pause, walk } from "./walking.ts";
import type { GroundItem, World } from "./world.ts";

const span = z.number().min(0);
const pathfind = z.boolean().optional().describe("False walks straight, even into hazards");

/** The actions that change the game. `say` hears what the companion says. */
export function changes(
  world: World,
  tasks: Tasks,
  say: (text: string) => void,
): Record<string, Action> {
  return {
    create_ai_player: action({
      description: "Create the companion beside the player.",
      input: { offset_x: z.number().default(1) },
      run: ({ offset_x }) => ({ position: world.createCompanion(offset_x).position }),
    }),
    destroy_ai_player: action({
      description: "Remove the companion.",
      run(): void {
        companionOf(world);
        world.companion = undefined;
      },
    }),
    move_to: action({
      description: "Walk, climb and swim to a place, around spikes and lava.",
      input: { x: z.number(), y: z.number(), arrival_distance: span.default(1), pathfind },
      resumable: true,
      run: (to, order) => tasks.run((companion) => walk(world, companion, () => to, to), order),
    }),
    move_to_player: action({
      description: "Walk to the player, whose torch keeps the crawler off.",
      input: { arrival_distance: span.default(1.5), pathfind },
      resumable: true,
      run: (how, order) =>
        tasks.run((companion) => walk(world, companion, () => world.human, how), order),
    }),
    follow: action({
      description: "Keep near the player.",
      input: { distance: span.default(2), max_ydiff: span.optional().describe("Unused") },
      standing: true,
      run: ({ distance }, order) =>
        tasks.run((companion) => follow(world, companion, distance), order),
    }),
    jump: action({
      description: "Jump two cells towards the sign of x, or on the spot.",
      input: { x: z.number().default(0), hold_seconds: span.optional().describe("Unused") },
      run: ({ x }, order) =>
        tasks.run(function* (companion): Task {
          const from = companion.position;
          const position = x ? world.paths.leap(from, x > 0 ? "right" : "left") : from;
          if (!position) throw new Error("There is no room to jump.");
          yield* pause(0.4);
          companion.position = position;
          return { position };
        }, order),
    }),
    wait: action({
      description: "Stand still.",
      input: { seconds: span.default(1) },
      run: ({ seconds }, order) => tasks.run(() => pause(seconds), order),
    }),
    sleep: action({
      description: "Sleep for five seconds, which gives back 10 health.",
      run: (_, order) =>
        tasks.run(function* (companion): Task {
          yield* pause(5);
          companion.heal(10);
          return { health: companion.health };
        }, order),
    }),
    use_item: action({
      description: "Use a bandage (40 health) or eat bread (40 hunger).",
      input: { item: z.string() },
      run({ item }): object {
        const companion = companionOf(world);
        companion.use(item);
        return { health: companion.health, hunger: companion.hunger };
      },
    }),
    drop_item: action({
      description: "Drop one item, by name or by its slot in the inventory, from 0.",
      input: {
        item: z.string().optional(),
        item_id: z.string().optional().describe("The same as item"),
        slot: z.int().min(0).max(9).optional(),
      },
      run({ item_id, item: name = item_id, slot }): object {
        const companion = companionOf(world);
        const item = name ?? [...companion.inventory.keys()][slot ?? -1];
        if (!item) throw new Error("Give an item, or a slot that holds something.");
        companion.remove(item);
        world.drop(item, companion.position);
        return { item };
      },
    }),
    pick_up_item: action({
      description: "Walk to the nearest item, or the nearest of a name, and pick it up.",
      input: { item: z.string().optional(), search_range: span.default(16) },
      resumable: true,
      run: ({ item, search_range }, order) =>
        tasks.run(function* (companion): Task {
          const away = ({ position }: GroundItem): number => distance(position, companion.position);
          const [found] = [...world.items]
            .filter((it) => (item ?? it.item) === it.item && away(it) <= search_range)
            .sort((a, b) => away(a) - away(b));
          if (!found) throw new Error(`No ${item ?? "item"} lies within ${search_range}.`);
          yield* walk(world, companion, () => found.position, { arrival_distance: 1.5 });
          world.items.delete(found);
          companion.add(found.item);
          return { item: found.item };
        }, order),
    }),
    say: action({
      description: "Say something to the player.",
      input: { message: z.string() },
      concurrent: true,
      run: ({ message }) => say(message),
    }),
  };
}
