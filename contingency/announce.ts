import type { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Rule } from "./rule.ts";

const MAX_NAMES = 20;

/** Tells an agent that someone else has changed or removed rules that it set. */
export function announceChanges(core: Core, by: Caller, before: Rule[], after: Rule[]): void {
  const [ids, names] = [new Set(after.map(({ id }) => id)), new Set(after.map(({ name }) => name))];
  const lost = before.filter(({ id, source: { agent } }) => !ids.has(id) && agent !== by.agent);
  if (!lost.length) return;
  const lists = Object.groupBy(
    lost.slice(0, MAX_NAMES).map(({ name }) => name),
    (name) => names.has(name) ? "changed" : "removed",
  );
  const data = { by: by.label, ...lists };
  core.games.events.add({ type: "rules_changed", to: lost[0].source.agent, data });
}
