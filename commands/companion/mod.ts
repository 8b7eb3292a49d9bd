import type { Context } from "tagalong";
import { SHARED_ACTIONS, type SharedAction } from "../../core/companion.ts";
import type { BuiltIn } from "../bridge.ts";
import move_to_player from "./move_to_player.ts";

/** A command that orders the game's action of the same name. */
function ordering(name: string, { flag, description, title, input }: SharedAction): BuiltIn {
  return {
    description,
    ...title && { title },
    input,
    readOnly: flag === "readOnly",
    requires: [name],
    passesOn: true,
    run: (args: Record<string, unknown>, { game }: Context) => game.order(name, args),
  };
}

const commands = Object.fromEntries(
  Object.entries(SHARED_ACTIONS).filter(([, { isCommand = true }]) => isCommand)
    .map(([name, action]) => [name, ordering(name, action)]),
);

export default { ...commands, move_to_player: { ...commands.move_to_player, ...move_to_player } };
