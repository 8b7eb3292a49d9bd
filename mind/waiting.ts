import { isWaiting } from "../core/calls/news.ts";
import type { Event } from "../core/games/events.ts";
import type { Surroundings } from "./companion.ts";
import { isSameMessage } from "./hearing.ts";
import { MIND } from "./settings.ts";

/** A message to everyone is an event for each agent, all within this time. */
const COPY_MS = 100;

/** What the player wrote up to `cursor`, to the mind or to everyone, and no AI has had. */
export function waitingMessages(
  { core, agents }: Pick<Surroundings, "core" | "agents">,
  cursor: number,
): Event[] {
  const messages = core.games.events.after(0)
    .filter(({ type, seq }) => type === "message" && seq <= cursor);
  const isForMind = ({ to, data }: Event): boolean =>
    to === MIND ||
    agents.inbox(to!).after(0).some((it) => it.to === "*" && it.content === data.content);
  return messages.filter(isWaiting).filter((event) => {
    const copies = messages
      .filter((it) => isSameMessage(it, event) && Math.abs(it.time - event.time) < COPY_MS);
    return event === copies.find(isForMind) && copies.every(isWaiting);
  });
}
