import { type Entry, search } from "../../commands/control/search.ts";
import type { Caller } from "../../core/access/caller.ts";
import { actionBar, commandBar } from "../../core/access/permit.ts";
import type { Core } from "../../core/core.ts";
import type { Game } from "../../core/games/game.ts";
import { byteLength } from "../../lib/json.ts";
import type { Schema } from "../../lib/schema.ts";
import { fit } from "./compact.ts";

/** A command or an action that the mind can run in the game in use. */
export interface Ability extends Entry {
  /** Lower is more useful. */
  rank: number;
}

/** A game's own commands are whole jobs, and its reads mostly serve those commands. */
const RANK = { gameCommand: -1, plugin: 100, action: 200, read: 300 };

/** What a companion needs most, after the game's own commands. */
const FIRST = ("follow move_to_player give_item attack create_ai_player move_to use_item " +
  "pick_up_item drop_item remember mark_place go_to_place update_contingency run_script " +
  "search_blocks get_game_state recall forget save_command get_map_info").split(" ");

/** For commands whose own description assumes that the other MCP tools are in view. */
const HINTS: Record<string, string> = {
  update_contingency: 'Rules, which act without you: [{name, condition: "health < 40%", action, ' +
    "parameters, cooldown?}]. They repeat while true; say(message) is an action too",
  run_script: "JavaScript, with await call(name, args) and game.state()",
};

/** Parameters that a companion can do without. */
const FINE_TUNING = new Set(
  "pathfind arrival_distance max_ydiff offset_x timeout spare item_id slot".split(" "),
);

/** Everything that a caller can do in a game, most useful first. */
export function abilities(core: Core, caller: Caller, game: Game | undefined): Ability[] {
  if (!game) return [];
  const all = new Map<string, Ability>();
  function add({ name, description, schema }: Omit<Entry, "group">, usual: number): void {
    const rank = FIRST.includes(name) ? FIRST.indexOf(name) : usual;
    if (name !== "say") all.set(name, { name, description, schema, rank, group: "" });
  }
  for (const action of game.actions) {
    const isOff = action.dangerous && !core.allowed.includes(action.name.toLowerCase());
    if (!isOff && !actionBar(caller, action)) {
      add(action, action.readOnly ? RANK.read : RANK.action);
    }
  }
  for (const command of core.commands.offeredIn(game)) {
    const { name, requires, sandboxed, readOnly, passesOn } = command;
    // The game's own action tells best what a command that only passes it on can take.
    if (commandBar(caller, command) || passesOn && all.has(name)) continue;
    if (!requires && !sandboxed && !FIRST.includes(name)) continue;
    const rank = sandboxed ? RANK.plugin : readOnly ? RANK.read : RANK.gameCommand;
    add({ ...command, schema: command.input.schema }, rank);
  }
  return [...all.values()].sort((a, b) => a.rank - b.rank);
}

/** The list for the fixed prompt. As room allows, a name gains its parameters and its meaning. */
export function listAbilities(all: Ability[], bytes: number): string {
  const texts = new Map<Ability, string>();
  let room = bytes;
  function grow(ability: Ability, text: string, keepFree = 0): void {
    const cost = byteLength(text) - (texts.has(ability) ? byteLength(texts.get(ability)!) : -1);
    if (cost < 0 || cost > room - keepFree) return;
    texts.set(ability, text);
    room -= cost;
  }
  const described = (it: Ability): string =>
    `${signature(it)} ${HINTS[it.name] ?? opening(it.description, it.rank < 0 ? 135 : 90)}`;
  const upTo = (rank: number): Ability[] => [...texts.keys()].filter((it) => it.rank <= rank);
  for (const it of all) grow(it, it.name, bytes * 0.7);
  for (const it of upTo(RANK.plugin - 1)) grow(it, signature(it));
  for (const it of upTo(RANK.plugin)) if (it.rank < 0 || HINTS[it.name]) grow(it, described(it));
  for (const it of upTo(RANK.action)) grow(it, signature(it));
  for (const it of upTo(RANK.plugin)) grow(it, described(it));
  for (const it of upTo(RANK.read)) grow(it, signature(it));
  for (const it of upTo(RANK.read)) grow(it, described(it));
  return [...texts.values()].join("\n");
}

/** Those that a text names. For one that the list had no room for, its description counts too. */
export function abilitiesFor(topic: string, all: Ability[], list: string): Entry[] {
  const isListed = ({ name }: Entry): boolean => list.includes(`\n${name}`);
  const words = new Set(topic.toLowerCase().match(/\p{L}+/gu)?.map(stem));
  return search(all, topic).filter((it) => !isListed(it) || words.has(stem(it.name.split("_")[0])));
}

/** All that there is to know of one ability, within a number of bytes. */
export function explainAbility(ability: Entry, bytes: number): string {
  const details = Object.entries(ability.schema.properties ?? {})
    .filter(([, { description, type, enum: choices }]) =>
      description || choices || type === "array"
    )
    .map(([key, it]) => `${key}: ${typeOf(it)}${it.description ? ` (${it.description})` : ""}`);
  const text = `${signature(ability)} ${ability.description} ${details.join("; ")}`;
  return fit(text.replace(/\s+/g, " ").trim(), bytes);
}

function signature({ name, schema: { properties = {}, required = [] } }: Entry): string {
  const axis = (key: string): number => "xyz".indexOf(key);
  const keys = [...new Set([...required, ...Object.keys(properties)])]
    .filter((key) => required.includes(key) || !FINE_TUNING.has(key))
    .slice(0, Math.max(8, required.length))
    .sort((a, b) => axis(a) - axis(b));
  function shown(key: string): string {
    const choices = properties[key]?.enum?.join("|") ?? "";
    return `${key}${required.includes(key) ? "" : "?"}${
      choices && choices.length <= 20 ? `:${choices}` : ""
    }`;
  }
  return `${name}(${keys.map(shown).join(",")})`;
}

/** As many whole sentences as fit, or the first up to a pause. */
function opening(description: string, bytes: number): string {
  const start = fit(description.replace(/\s+/g, " "), bytes);
  return start.match(/^.*\.(?= |$)/)?.[0] ?? start.replace(/[:;,][^:;]*…$/, "");
}

function stem(word: string): string {
  return word.replace(/(?<=...)(ing|ed|s|e)$/, "");
}

function typeOf(schema: Schema | undefined): string {
  if (schema?.enum) return schema.enum.join("|");
  return schema?.type === "array" ? `${typeOf(schema.items)}[]` : String(schema?.type ?? "any");
}
