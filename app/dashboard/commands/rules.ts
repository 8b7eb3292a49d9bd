import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { clip } from "../../../lib/errors.ts";
import type { Schema } from "../../../lib/schema.ts";
import { strictSchema } from "../../../lib/strict_schema.ts";
import type { Choice } from "../page/wire.ts";

export function ruleCommands(): Record<string, BridgeCommand> {
  return {
    choices: bridgeCommand({
      description: "The commands and actions that the rule editor offers.",
      readOnly: true,
      run(_, { bridge: { core } }): Choice[] {
        const commands = core.commands.all.filter((it) => it.needs !== "player" && !it.readOnly)
          .map(({ name, description, input }) => toChoice(name, description, input.schema));
        const actions = core.games.all.flatMap((game) => game.actions)
          .filter(({ name, readOnly }) => !readOnly && !core.commands.get(name))
          .map(({ name, description, schema }) => toChoice(name, description, schema));
        return [...commands, ...actions];
      },
    }),
    move_rule: bridgeCommand({
      description: "Move a rule up or down among those of its file or agent.",
      input: { id: z.string(), by: z.int() },
      run({ id, by }, { bridge: { rules }, call }): Promise<unknown> {
        const { file, agent } = rules.all.find((it) => it.id === id)?.source ?? {};
        const own = rules.all.filter(({ source }) =>
          source.file === file && source.agent === agent
        );
        const place = Math.max(0, own.findIndex((it) => it.id === id) + by);
        return call("edit_rule", { id, place });
      },
    }),
  };
}

function toChoice(name: string, description: string, schema: Schema): Choice {
  const { properties = {}, required = [] } = strictSchema(schema);
  const parameters = Object.entries(properties).map(([name, it]) => ({
    name,
    isText: it.type === "string",
    required: required.includes(name),
    description: it.description && clip(it.description, 100),
  }));
  return { name, description: clip(description, 200), parameters };
}
