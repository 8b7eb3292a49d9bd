import { z } from "tagalong";
import { stopEverything } from "../../core/orders/stop.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  title: "Player takes over",
  description: "The player wants control: stops as stop does, and records why. Deletes no rules.",
  input: { message: z.string().max(2000) },
  async run({ message }, { bridge: { core }, caller, scope }) {
    core.games.events.add({ type: "player_took_over", to: caller.agent, data: { message } });
    return await stopEverything(core, scope);
  },
});
