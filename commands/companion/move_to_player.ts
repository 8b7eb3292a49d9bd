import { command, z } from "tagalong";

export default command({
  description: "Walk to where the player is.",
  input: {
    arrival_distance: z.number().min(0).optional(),
    pathfind: z.boolean().optional(),
  },
  async run(args, { game }) {
    // A game's own action can track a moving player, which a position read once cannot.
    if (await game.can("move_to_player")) return await game.order("move_to_player", args);
    const { human } = await game.state({ names: ["human"] });
    if (!human) throw new Error("The game does not say where the player is. Is one connected?");
    return await game.order("move_to", { ...human.position, ...args });
  },
});
