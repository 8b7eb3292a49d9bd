import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "End your turn, when the player has set a turn order.",
  listed: false,
  needs: "nothing",
  scriptable: true,
  filtersFog: true,
  run(_, { bridge: { core: { turns } }, caller }) {
    if (!turns) throw new TagalongError("unsupported", 'config.jsonc has no "turns".');
    turns.end(caller);
    return turns.current;
  },
});
