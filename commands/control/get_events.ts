import { canSee } from "../../core/access/fog.ts";
import { bridgeCommand } from "../bridge.ts";
import { CURSOR, page } from "../page.ts";

export default bridgeCommand({
  description: "Read what has happened: interrupts, chat, rules firing, games coming and going.",
  input: CURSOR,
  readOnly: true,
  listed: false,
  scriptable: true,
  filtersFog: true,
  run: (args, { bridge, caller }) =>
    page(bridge.core.games.events, args, (it) => canSee(caller, it) ? it : undefined),
});
