/** Several MCP clients can be one agent, and so share its rules. None may lose one unawares. */
import type { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Rule } from "./rule.ts";

const MAX_NAMES = 20;

/** Whether a rule was set by another agent, or by another client that is still connected. */
export function isAnothers({ callers }: Core, { source }: Rule, caller: Caller): boolean {
  if (source.agent !== caller.agent) return true;
  return source.client !== undefined && source.client !== caller.client?.id &&
    callers.values().some(({ client }) => client?.id === source.client);
}

/** Sends `rules_changed` if a caller has changed or removed another's rules. */
export function announceChanges(core: Core, by: Caller, before: Rule[], after: Rule[]): void {
  const [ids, names] = [new Set(after.map(({ id }) => id)), new Set(after.map(({ name }) => name))];
  const lost = before.filter((rule) => !ids.has(rule.id) && isAnothers(core, rule, by));
  if (!lost.length) return;
  const lists = Object.groupBy(
    lost.slice(0, MAX_NAMES).map(({ name }) => name),
    (name) => names.has(name) ? "changed" : "removed",
  );
  const data = { by: by.client?.title ?? by.label, ...lists };
  core.games.events.add({ type: "rules_changed", to: lost[0].source.agent, data });
}
