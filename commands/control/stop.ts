import { stopEverything } from "../../core/orders/stop.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Cancel what is running and hold all rules until run_command resume.",
  run: (_, { bridge, scope }) => stopEverything(bridge.core, scope),
});
