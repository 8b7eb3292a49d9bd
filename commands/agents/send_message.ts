import { z } from "tagalong";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: 'Send a message to an agent, to "player", or with "*" to everyone else.',
  input: {
    to: z.string(),
    content: z.string().min(1).max(2000),
    kind: z.string().max(40).optional(),
  },
  listed: false,
  needs: "message",
  scriptable: true,
  filtersFog: true,
  run({ to, content, kind }, { bridge: { agents, core }, caller }) {
    const from = caller.agent ?? "player";
    const everyone = [...agents.directory.names, "player"];
    if (to === "*" && !caller.may("broadcast")) {
      throw new TagalongError("forbidden", `${caller.label} lacks the permission "broadcast".`);
    }
    if (to !== "*" && !everyone.includes(to)) {
      const hint = didYouMean(to, everyone) || ` Known: ${everyone.join(", ")}.`;
      throw new TagalongError("bad_arguments", `No one is named ${quote(to)}.${hint}`);
    }
    const recipients = to === "*" ? everyone.filter((name) => name !== from) : [to];
    for (const name of recipients) {
      agents.inbox(name).add({ from, to, kind, content });
      core.games.events.add({ type: "message", to: name, data: { from, to: name, kind, content } });
    }
    return { recipients };
  },
});
