import { z } from "tagalong";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description:
    "Reserve the game for a time, so that other agents' changes wait. 0 seconds ends it.",
  input: { seconds: z.number().min(0).max(300).default(30) },
  listed: false,
  needs: "lease",
  filtersFog: true,
  run({ seconds }, { bridge: { core }, caller, scope }) {
    const { name, lease } = core.games.choose(caller, scope.game);
    if (seconds > 0) core.turns?.permit(caller);
    lease.take(caller, seconds);
    if (seconds === 0) lease.end();
    return seconds ? `You have reserved ${name} for ${seconds} s.` : `${name} is free.`;
  },
});
