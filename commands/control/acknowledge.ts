import { z } from "tagalong";
import { quote, TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Acknowledge the fault that a game reported (attention), to allow changes again.",
  input: { id: z.string() },
  listed: false,
  filtersFog: true,
  async run({ id }, { bridge, caller, scope }) {
    const game = bridge.core.games.choose(caller, scope.game);
    if (!game.attention) return "No fault is open.";
    if (game.attention.id !== id) {
      const advice = `The open one is ${quote(game.attention.id)}: read it with status first.`;
      throw new TagalongError("bad_arguments", `${quote(id)} is not the open fault. ${advice}`);
    }
    await game.link.acknowledge?.(id);
    // The mod may have raised another meanwhile.
    if (game.attention?.id === id) game.attention = undefined;
    return "Acknowledged.";
  },
});
