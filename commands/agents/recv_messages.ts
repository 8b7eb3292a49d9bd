import { bridgeCommand } from "../bridge.ts";
import { CURSOR, page } from "../page.ts";

export default bridgeCommand({
  description: "Read your inbox. Reading removes nothing.",
  input: CURSOR,
  readOnly: true,
  listed: false,
  needs: "message",
  scriptable: true,
  filtersFog: true,
  run: (args, { bridge, caller }) => page(bridge.agents.inbox(caller.agent ?? "player"), args),
});
