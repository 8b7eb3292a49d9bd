import { z } from "zod";
import { isFields } from "../../lib/json.ts";
import type { Watch } from "../../core/games/link.ts";
import type { Action } from "../../core/games/action.ts";
import type { Schema } from "../../lib/schema.ts";
import { actionNames } from "../action_names.ts";

const COMMAND = z.object({
  name: z.string(),
  category: z.string().catch("other"),
  description: z.string().catch(""),
  schema: z.custom<Schema>(isFields).catch(() => ({ type: "object" })),
});

/** The replaced server offered the catalogue itself as a tool. */
export const CAPABILITIES = {
  name: "capabilities",
  category: "meta",
  description: "Versions of the game and the mod, and every command with its schema.",
  schema: { type: "object", properties: {} },
};

const READING_CATEGORIES = ["read", "discovery"];
const OTHER_READS = [
  "capabilities",
  "health",
  "whoami",
  "session_info",
  "objective_status",
  "recv_messages",
];

/** What the mod's own schemas leave out, and its code does not check. */
const RANGES: Record<string, Record<string, Schema>> = {
  paint_tile: { radius: { minimum: 0, maximum: 200 } },
  generate_world: { zone_x: { minimum: 2, maximum: 16 }, zone_y: { minimum: 2, maximum: 16 } },
};
const TOGETHER: Record<string, Record<string, string[]>> = {
  generate_world: { zone_x: ["zone_y"], zone_y: ["zone_x"] },
};

const NOTES: Record<string, string> = {
  resume: "An open window still pauses the game until worldbox_dismiss_window.",
  recv_messages: "Numbers restart with the game: after game_connected, ask from 0.",
};

/** The mod shows every agent these alike, so sharing them in state lifts no fog of war. */
export const WATCHES: Record<string, Watch> = {
  world: { action: "worldbox_get_world_state" },
  ui: { action: "worldbox_get_ui_state" },
  kingdoms: { action: "worldbox_list_kingdoms", every: 2 },
};

/** An action, with the name of its command in the mod. */
export type Offer = Action & { command: string };

/** The `commands` of the mod's catalogue as actions. */
export function readCatalogue(listed: unknown): Offer[] {
  const commands = [listed, CAPABILITIES].flat().flatMap((it) => COMMAND.safeParse(it).data ?? []);
  const names = actionNames(commands.map(({ name }) => `worldbox_${name}`));
  const offers = commands.map(({ name, category, description, schema }): Offer => ({
    name: names.get(`worldbox_${name}`)!,
    command: name,
    group: category,
    description: [description, NOTES[name] ?? []].flat().join(" "),
    schema: tightened(name, schema),
    readOnly: READING_CATEGORIES.includes(category) || OTHER_READS.includes(name),
    concurrent: name === "send_message",
  }));
  const camera = offers.find(({ command }) => command === "screenshot");
  return camera ? [...offers, { ...camera, name: "screenshot" }] : offers;
}

function tightened(command: string, schema: Schema): Schema {
  for (const [key, range] of Object.entries(RANGES[command] ?? {})) {
    if (schema.properties?.[key]) schema.properties[key] = { ...range, ...schema.properties[key] };
  }
  return TOGETHER[command] ? { dependencies: TOGETHER[command], ...schema } : schema;
}
