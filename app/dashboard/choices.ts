/** What a rule can do in one game, for the editor to offer. */
import { type Command, toTitle } from "../../core/calls/command.ts";
import { SHARED_ACTIONS } from "../../core/companion.ts";
import type { Core } from "../../core/core.ts";
import type { Game } from "../../core/games/game.ts";
import { clip } from "../../lib/errors.ts";
import type { Schema } from "../../lib/schema.ts";
import { strictSchema } from "../../lib/strict_schema.ts";
import type { Choice, Parameter } from "./page/wire.ts";

/** What players search for, where the description has another word for it. */
const KEYWORDS: Record<string, string> = {
  use_item: "eat drink heal food bandage medicine",
  move_to_player: "come flee retreat run",
  say: "tell warn speak",
  ask_mind: "ai think",
};

/** In place of what is written for an AI to read. */
const FOR_PLAYERS: Record<string, Partial<Choice>> = {
  ask_mind: {
    title: "Ask the built-in AI",
    description:
      "The built-in AI gets your message, and decides what to do. Each time costs a call.",
  },
  move_to_player: { title: "Come to you", description: "It walks to where you are." },
};

/** Bridge commands that make sense as what a rule does. The rest are for agents. */
const FOR_RULES = ["ask_mind", "go_to_place", "mark_place", "cancel_orders"];

export function choicesIn({ commands }: Core, game?: Game): Choice[] {
  const offered = commands.offeredIn(game).filter(suitsRules).map((command) => {
    const { name, title, description, input, passesOn } = command;
    // The game's own parameters are the ones that work.
    const { schema } = passesOn && game?.findAction(name) || input;
    return {
      ...toChoice(name, description, schema),
      title,
      keywords: KEYWORDS[name],
      ...FOR_PLAYERS[name],
    };
  });
  const actions = (game?.actions ?? [])
    .filter(({ name, readOnly }) => !readOnly && !commands.get(name, game))
    .map(({ name, description, schema }) => toChoice(name, description, schema));
  return [...offered, ...actions];
}

function suitsRules({ name, readOnly, requires, sandboxed }: Command): boolean {
  if (readOnly) return false;
  return sandboxed || !!requires || Object.hasOwn(SHARED_ACTIONS, name) || FOR_RULES.includes(name);
}

function toChoice(name: string, description: string, schema: Schema): Choice {
  const { properties = {}, required = [] } = strictSchema(schema);
  const parameters = Object.entries(properties).map(([name, it]): Parameter => ({
    name,
    isText: it.type === "string",
    required: required.includes(name),
    description: it.description && clip(it.description, 100),
    options: it.type === "boolean" ? ["true", "false"] : it.enum?.slice(0, 100).map(String),
  }));
  parameters.sort((a, b) => Number(b.required) - Number(a.required));
  return { name, title: toTitle(name), description: clip(description, 200), parameters };
}
