import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import type { Core } from "../../../core/core.ts";
import type { Game } from "../../../core/games/game.ts";
import { choicesIn } from "../choices.ts";
import { vocabularyOf } from "../vocabulary.ts";

export function ruleCommands(): Record<string, BridgeCommand> {
  return {
    choices: bridgeCommand({
      description: "The commands and actions that the rule editor offers for a game.",
      readOnly: true,
      run: (_, { bridge: { core }, scope }) => choicesIn(core, gameOf(core, scope.game)),
    }),
    vocabulary: bridgeCommand({
      description: "The conditions and items that the rule editor offers for a game.",
      readOnly: true,
      run: (_, { bridge: { core }, scope }) => vocabularyOf(gameOf(core, scope.game)),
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

/** Not the caller's own choice, which the page never makes. */
function gameOf({ games }: Core, name: string | undefined): Game | undefined {
  return name === undefined ? games.all.at(0) : games.get(name);
}
