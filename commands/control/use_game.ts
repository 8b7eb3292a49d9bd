import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Send this connection's calls to another game from now on.",
  input: { name: z.string() },
  listed: false,
  needs: "nothing",
  run({ name }, { bridge, caller }) {
    caller.game = bridge.core.games.choose(caller, name).name;
    return `Using ${caller.game}.`;
  },
});
