import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";
import stop from "./stop.ts";

export default bridgeCommand({
  title: "Player takes over",
  description: "The player wants control: ends orders, pauses your rules until run_command " +
    "resume, and records why. Deletes no rules.",
  input: { message: z.string().max(2000) },
  filtersFog: true,
  run({ message }, context) {
    const { bridge: { core }, caller } = context;
    core.games.events.add({ type: "player_took_over", to: caller.agent, data: { message } });
    return stop.run({ hold_rules: true }, context);
  },
});
