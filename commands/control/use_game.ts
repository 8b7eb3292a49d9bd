import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Send this connection's calls to another game from now on.",
  input: { name: z.string() },
  listed: false,
  needs: "nothing",
  filtersFog: true,
  run({ name }, { bridge, caller }) {
    const { identity } = bridge.core.games.choose(caller, name);
    caller.chosen = { name, identity };
    return `Using ${caller.game}.`;
  },
});
