import { visibleOrder } from "../../core/access/fog.ts";
import { bridgeCommand } from "../bridge.ts";
import { CURSOR, page } from "../page.ts";

export default bridgeCommand({
  description: "Read the orders that have ended: who asked, and how each turned out.",
  input: CURSOR,
  readOnly: true,
  listed: false,
  scriptable: true,
  filtersFog: true,
  run: (args, { bridge, caller }) =>
    page(bridge.core.games.journal, args, (it) => visibleOrder(caller, it)),
});
