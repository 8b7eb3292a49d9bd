import { TagalongError } from "../../lib/errors.ts";
import { bridgeCommand } from "../bridge.ts";

export default bridgeCommand({
  description: "Let rules fire again after a stop. An agent can lift only its own hold.",
  listed: false,
  run(_, { bridge: { core: { holds } }, caller }) {
    holds.lift(caller);
    const hold = holds.on(caller.agent);
    const caveat = holds.unsaved ? ` A restart may hold them again: ${holds.unsaved}` : "";
    if (!hold) return `Rules fire again.${caveat}`;
    const holder = hold.agent === undefined ? "the player" : `agent ${hold.agent}`;
    throw new TagalongError(
      "forbidden",
      `Rules stay held: ${holder} stopped them, and must resume.`,
    );
  },
});
