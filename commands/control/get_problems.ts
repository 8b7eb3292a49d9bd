import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "List what is wrong with the config, the rules, the plugins and the games.",
  readOnly: true,
  listed: false,
  run(_, { bridge, caller }) {
    if (caller.seesAll && !caller.rights.games) return bridge.problems();
    throw new TagalongError(
      "forbidden",
      `Problems could show what is hidden from ${caller.label}.`,
    );
  },
});
