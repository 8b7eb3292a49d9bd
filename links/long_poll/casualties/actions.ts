/**
 * The mod takes its slot before it reads an order's parameters, and one that it cannot read jams
 * it. So these schemas are strict, and bound every number. What holds the slot is kept short.
 */
import type { Action } from "../../../core/games/action.ts";
import type { Schema } from "../../../lib/schema.ts";

const between = (minimum: number, maximum: number, type = "number"): Schema => ({
  type,
  minimum,
  maximum,
});
const place = between(-100_000, 100_000);
const length = between(0, 1000);
const slot = between(-1, 1000, "integer");
const text: Schema = { type: "string", minLength: 1, maxLength: 1000 };
const flag: Schema = { type: "boolean" };

const LIMBS = "Head, UpTorso, DownTorso, or UpArm, DownArm, Hand, Thigh, Crus or Foot plus F or B";
const PREBUILT = "Only some builds of the mod can.";

function takes(properties: Record<string, Schema> = {}, ...required: string[]): Schema {
  return { type: "object", properties, required, additionalProperties: false };
}

export const ACTIONS: Action[] = [
  {
    name: "create_ai_player",
    description: "Create the companion. Until it exists, orders move the player.",
    schema: takes({ offset_x: between(-1000, 1000) }),
  },
  { name: "destroy_ai_player", description: "Remove the companion.", schema: takes() },
  {
    name: "move_to",
    description: "Walk to a place. It cannot be stopped, and the mod ignores arrival_distance.",
    schema: takes({ x: place, y: place, arrival_distance: length, pathfind: flag }, "x", "y"),
    resumable: true,
  },
  {
    name: "move_to_player",
    description: "Walk the companion to the player, in short moves.",
    schema: takes({ arrival_distance: length, pathfind: flag }),
    resumable: true,
  },
  {
    name: "follow",
    description: "Keep the companion near the player, in short moves.",
    schema: takes({ distance: length, max_ydiff: length }),
    standing: true,
  },
  {
    name: "jump",
    description: "Jump towards the sign of x. Returns before landing.",
    schema: takes({ x: place, hold_seconds: between(0, 5) }),
  },
  {
    name: "wait",
    description: "Stand still for some seconds of game time.",
    schema: takes({ seconds: between(0, 3600) }),
  },
  {
    name: "use_item",
    description: "Check that an item is carried, then use whatever is in the hand.",
    schema: takes({ item: text }, "item"),
  },
  {
    name: "heal_ai",
    description: "Treat one of the companion's limbs with an item of the player's.",
    schema: takes({ limb: { ...text, description: LIMBS }, item_id: text }, "limb", "item_id"),
  },
  {
    name: "pick_up_item",
    description: `Pick up an item. ${PREBUILT}`,
    schema: takes({ item: text, search_range: length, slot, force: flag }),
  },
  {
    name: "drop_item",
    description: `Drop an item. ${PREBUILT}`,
    schema: takes({ item_id: text, slot }),
  },
  { name: "sleep", description: `Lie down and sleep. ${PREBUILT}`, schema: takes() },
  {
    name: "console",
    description: "Run a line in the game's developer console. Its output is not returned.",
    schema: takes({ command: text }, "command"),
    dangerous: true,
  },
  {
    name: "get_body",
    description: "Read the player's or the companion's body now.",
    schema: takes({ player: { type: "string", enum: ["human", "ai"] } }, "player"),
    readOnly: true,
  },
  {
    name: "scan",
    description: "Read the terrain around a place, as rows of materials.",
    schema: takes({ range: between(0, 40, "integer"), x: place, y: place }, "range"),
    readOnly: true,
  },
  {
    name: "search_blocks",
    description: "Find blocks by material, nearest first. Names are in the game's language.",
    schema: takes({
      material: { ...text, minLength: 0 },
      limit: between(1, 1000, "integer"),
      range: {
        type: "integer",
        minimum: 0,
        description: "100 by default; 200 at most is searched",
      },
      x: place,
      y: place,
    }, "material"),
    readOnly: true,
  },
];
