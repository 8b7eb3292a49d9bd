import { seesGameWords } from "../../core/access/fog.ts";
import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";
import { CURSOR, page } from "../page.ts";

export default bridgeCommand({
  description: "Read the game's log, with the faults that it has reported.",
  input: CURSOR,
  readOnly: true,
  listed: false,
  scriptable: true,
  filtersFog: true,
  run(args, { bridge, caller, scope }) {
    if (!seesGameWords(caller)) {
      throw new TagalongError(
        "forbidden",
        `The log could show what is hidden from ${caller.label}.`,
      );
    }
    return page(bridge.core.games.choose(caller, scope.game).log, args);
  },
});
