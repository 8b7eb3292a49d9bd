import { z } from "tagalong";
import { type RuleStatus, STATUSES, statusesFor } from "../../contingency/explain.ts";
import { seesGameWords } from "../../core/access/fog.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { byteLength } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";
import { bridgeCommand } from "../bridge.ts";

const MAX_PROBLEMS = 3;

export default bridgeCommand({
  title: "Explain rules",
  description: "Show why each rule is or is not firing, with the values it sees.",
  input: {
    name: z.string().optional().describe("Only this rule, in full"),
    skip: z.int().min(0).optional(),
  },
  readOnly: true,
  scriptable: true,
  filtersFog: true,
  run({ name, skip = 0 }, { bridge: { rules }, caller }) {
    const all = statusesFor(rules, caller);
    if (name !== undefined) return { rules: named(all, name).map((it) => describe(it, true)) };

    const problems = seesGameWords(caller) && caller.may("moderate") ? rules.files.problems : [];
    const head = problems.length ? { problems: problems.slice(0, MAX_PROBLEMS) } : {};
    // Where not all fit, those that most need a look are shown.
    const byStatus = Map.groupBy(all, ({ status }) => status);
    const urgent = STATUSES.flatMap((status) => byStatus.get(status) ?? []).slice(skip);
    let room = LIMITS.resultBytes - 500 - bytes(head);
    const shown = new Map<RuleStatus, unknown>();
    for (const status of urgent) {
      const entry = describe(status, false);
      if ((room -= bytes(entry) + 1) < 0 && shown.size) break;
      shown.set(status, entry);
    }
    const left = urgent.length - shown.size;
    return {
      ...head,
      ...shown.size < all.length &&
        {
          counts: Object.fromEntries([...byStatus].map(([status, { length }]) => [status, length])),
        },
      ...left && { more: `${left} quieter ones: ask with "skip": ${skip + shown.size}` },
      rules: all.filter((it) => shown.has(it)).map((it) => shown.get(it)),
    };
  },
});

function named(all: RuleStatus[], name: string): RuleStatus[] {
  const found = all.filter(({ rule }) => rule.name === name);
  if (found.length) return found;
  const hint = didYouMean(name, all.map(({ rule }) => rule.name));
  throw new TagalongError("bad_arguments", `No rule is named ${quote(name)}.${hint}`);
}

function describe({ rule, game, status, why, details }: RuleStatus, whole: boolean): unknown {
  const { name, condition, action, by } = rule;
  const words = whole ? rule.definition : { name, condition: condition.text, action };
  return { ...words, by, game, status, why, ...details() };
}

function bytes(value: unknown): number {
  return byteLength(JSON.stringify(value));
}
