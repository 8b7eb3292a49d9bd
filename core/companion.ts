/**
 * The names that companion games share. The commands, the rule checks, `check-mod`, the dashboard
 * and the tables in docs/protocol.md all come from here.
 */
import { z } from "zod";
import type { Fields } from "../lib/json.ts";

export interface SharedAction {
  description: string;
  title?: string;
  input?: z.ZodRawShape;
  flag?: "readOnly" | "concurrent" | "resumable" | "standing";
  /** False if other commands order it, and it is no command itself. */
  isCommand?: false;
  /** For a read: parameters that `check-mod` can try, and what it must return. */
  example?: Fields;
  result?(): z.ZodType;
}

const number = z.number().optional();
const length = z.number().min(0).optional();
const slot = z.int().optional();
const depth = number.describe("3D games only");
const walking = { arrival_distance: length, pathfind: z.boolean().optional() };

export const SHARED_ACTIONS: Record<string, SharedAction> = {
  create_ai_player: {
    title: "Create the companion",
    description: "Create the companion beside the player. Do this before you give it orders.",
    input: { offset_x: number },
  },
  destroy_ai_player: { title: "Remove the companion", description: "Remove the companion." },
  move_to: {
    description: "Walk to a place; y is up. Returns on arrival, or with the reason it failed.",
    input: { x: z.number(), y: number.describe("Some 3D games find it"), z: depth, ...walking },
    flag: "resumable",
  },
  move_to_player: {
    description: "Walk to where the player is.",
    input: walking,
    flag: "resumable",
  },
  follow: {
    description: "Keep near the player until stop. Other orders go first, then following resumes.",
    input: { distance: length, max_ydiff: length.describe("Height gap to tolerate") },
    flag: "standing",
  },
  jump: {
    description: "Jump, sideways if x is not 0.",
    input: { x: number, z: depth, hold_seconds: length },
  },
  wait: {
    description: "Stand still for some seconds of game time.",
    input: { seconds: z.number().min(0).default(1) },
  },
  sleep: { description: "Lie down and sleep." },
  use_item: {
    description: "Eat, drink or use an item from the inventory, such as a bandage.",
    input: { item: z.string().min(1) },
  },
  pick_up_item: {
    description: "Pick up a nearby item: the named one, or the nearest.",
    input: {
      item: z.string().optional(),
      search_range: length,
      slot,
      force: z.boolean().optional(),
    },
  },
  drop_item: {
    description: "Drop an item, by name or by slot.",
    input: {
      item: z.string().optional(),
      item_id: z.string().optional().describe("As item"),
      slot,
    },
  },
  heal_ai: {
    title: "Treat the companion",
    description:
      "Treat one of the companion's limbs with the player's item. use_item uses its own.",
    input: { limb: z.string().describe("Such as Head, UpTorso or HandF"), item_id: z.string() },
  },
  say: {
    description: "Say something in the game. Does not wait for other orders.",
    input: { message: z.string().min(1).max(1000) },
    flag: "concurrent",
  },
  search_blocks: {
    description: "Find blocks whose material contains the text, nearest first.",
    input: {
      material: z.string(),
      x: number,
      y: number,
      z: depth,
      range: z.int().min(0).optional(),
      limit: z.int().min(1).default(20),
    },
    flag: "readOnly",
    example: { material: "stone", limit: 3 },
    result: () => z.object({ matches: placed({ material: z.string() }), total: z.number() }),
  },
  get_nearby_items: {
    description: "List the items lying nearby, nearest first.",
    input: { range: length },
    flag: "readOnly",
    result: () => z.object({ items: placed(stack().shape) }),
  },
  screenshot: {
    description: "Take a picture of the game.",
    flag: "readOnly",
    result: () =>
      z.object({
        image: z.object({ mime_type: z.string().startsWith("image/"), data: z.base64() }),
      }),
  },
  scan: {
    description: "The terrain around a place, for get_map_info.",
    input: { range: z.int(), x: number, y: number, z: depth },
    flag: "readOnly",
    isCommand: false,
    example: { range: 2 },
    result: () =>
      z.object({
        view: z.enum(["side", "top"]),
        left: z.number(),
        top: z.number(),
        rows: z.array(z.array(z.string())),
        heights: z.array(z.array(z.unknown())).nullish(),
      }),
  },
  get_body: {
    description: "One body's state, for get_game_state.",
    input: { player: z.enum(["human", "ai"]) },
    flag: "readOnly",
    isCommand: false,
    example: { player: "human" },
    result: sharedState,
  },
};

/** A game's action gets whichever of these it declares, whichever the caller wrote. */
export const ITEM_KEYS = ["item", "item_id"];

export const NUMBER_NAMES = ["health", "max_health", "oxygen", "temperature", "hunger"];
export const LIST_NAMES = ["inventory", "entities"];

/** The known members of the names that are objects or lists. A game may add others. */
export const MEMBERS: Map<string, string[]> = new Map([
  ["position", ["x", "y", "z"]],
  ["inventory", ["item", "count"]],
  ["entities", ["id", "type", "position", "distance", "health", "item"]],
  ["human", ["position", "distance"]],
]);

export const STATE_NAMES = [...NUMBER_NAMES, ...MEMBERS.keys(), "body", "dead"];
export const BODIES = ["companion", "human"];
export const ENTITY_TYPES = ["enemy", "creature", "item"];
export const SHARED_EVENTS = ["chat", "interrupt"];

/** The types of the shared names of state. Built on use, since only `check-mod` needs them. */
export function sharedState(): z.ZodType {
  return z.object({
    ...Object.fromEntries(NUMBER_NAMES.map((name) => [name, z.number().nullish()])),
    position: position().nullish(),
    inventory: z.array(stack()).nullish(),
    entities: placed({ id: z.union([z.string(), z.number()]), type: z.string() }).optional(),
    human: z.object({ position: position(), distance: z.number() }).partial().nullish(),
    body: z.enum(BODIES).nullish(),
    dead: z.boolean().nullish(),
  });
}

function position(): z.ZodObject {
  return z.object({ x: z.number(), y: z.number(), z: number });
}

function stack(): z.ZodObject {
  return z.object({ item: z.string(), count: z.number() });
}

/** A list of things with a place. It may be null, which is how Lua writes an empty one. */
function placed(members: z.ZodRawShape): z.ZodType {
  return z.array(z.object({ ...members, position: position(), distance: z.number() })).nullable();
}
