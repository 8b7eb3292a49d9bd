import type { CommandDefinition } from "tagalong";

/** Where it differs from the other companion commands: it works in a game without the action too. */
export default {
  requires: [["move_to_player", "move_to"]],
  async run(args, { game }) {
    // A game's own action can track a moving player, which a position read once cannot.
    if (await game.can("move_to_player")) return await game.order("move_to_player", args);
    const { human } = await game.state({ names: ["human"] });
    if (!human) throw new Error("The game does not say where the player is. Is one connected?");
    return await game.order("move_to", { ...human.position, ...args });
  },
} satisfies Partial<CommandDefinition>;
