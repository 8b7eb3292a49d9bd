/** Rules and MCP agents answer the player too. The player should get one answer, and never none. */
import type { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Event } from "../core/games/events.ts";
import type { Game } from "../core/games/game.ts";
import { delay } from "../lib/async.ts";

/** An MCP agent that has made no call for this long has stopped playing. */
const IDLE_MS = 30_000;
/** An agent that has played on for this long after reading a line has chosen not to answer it. */
const PASSED_OVER_MS = 120_000;
/** A longer line says more than the phrase that a rule listens for. */
const RULE_WORDS = 6;

/** The MCP agents that are at work on a game now. */
export function agentsPlaying(core: Core, game: Game | undefined): Caller[] {
  return [...core.callers].filter((caller) =>
    caller.client && caller.may("act") && core.games.peek(caller) === game &&
    (calledLately(caller) || core.calls.running.some((call) => call.caller === caller))
  );
}

/** The name of the rule that has answered a chat line, if one has. */
export async function answeringRule(
  core: Core,
  chat: Event,
  signal: AbortSignal,
): Promise<unknown> {
  if (String(chat.data.text).trim().split(/\s+/).length > RULE_WORDS) return undefined;
  // Rules look at an event once the batch that it came in has been read.
  await delay(0, signal);
  return core.games.events.after(chat.seq)
    .find(({ type, data }) => type === "rule_fired" && data.event === chat.seq)?.data.rule;
}

/**
 * Whether an MCP agent deals with what has just happened; false at once if none is playing. `seq`
 * is the event by which an agent learns of it. Without one, this only waits for the agents to rest.
 */
export async function agentAnswers(
  core: Core,
  { game, seq, signal }: { game?: Game; seq?: number; signal: AbortSignal },
): Promise<boolean> {
  const { events, journal } = core.games;
  const since = Date.now();
  const readers = (): Caller[] =>
    [...core.callers].filter((it) => it.client && seq !== undefined && it.cursor >= seq);
  let answered = false;
  const actedAs = (agent: unknown): void => {
    answered ||= readers().some((it) => it.agent === agent);
  };
  const earlier = new Set(game?.queue.orders.map(({ id }) => id));
  const removers = [
    events.added.add(({ type, data }) => type === "message" && actedAs(data.from)),
    journal.added.add(({ id, actor, action }) => {
      const isChange = !game?.findAction(action)?.readOnly;
      if (actor.kind === "agent" && isChange && !earlier.has(id)) actedAs(actor.name);
    }),
  ];
  try {
    while (!answered && agentsPlaying(core, game).length) {
      const waited = Date.now() - since;
      if (waited >= PASSED_OVER_MS) return true;
      // A long job of an agent that has gone to sleep runs on, and listens to nobody.
      const listens = agentsPlaying(core, game)
        .some((it) => readers().includes(it) && (calledLately(it) || isWaiting(core, it)));
      if (seq !== undefined && waited >= IDLE_MS && !listens) return false;
      await delay(500, signal);
      for (const { id, caller, action } of game?.queue.orders ?? []) {
        if (caller.kind === "agent" && !action.readOnly && !earlier.has(id)) actedAs(caller.agent);
      }
    }
    return answered;
  } finally {
    for (const remove of removers) remove();
  }
}

function calledLately({ lastCallAt = 0 }: Caller): boolean {
  return Date.now() - lastCallAt < IDLE_MS;
}

function isWaiting({ calls, commands }: Core, caller: Caller): boolean {
  return calls.running.some((it) => it.caller === caller && commands.get(it.name)?.onlyWaits);
}
