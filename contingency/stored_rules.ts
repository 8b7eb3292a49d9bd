import { z } from "zod";
import { TagalongError } from "../lib/errors.ts";
import type { Store } from "../lib/store.ts";
import { type Named, Rule } from "./rule.ts";
import { Saved } from "./saved.ts";
import { MAX_RULES, RULE } from "./schema.ts";

const STORED = z.object({
  rules: z.array(RULE.extend({ name: z.string(), agent: z.string().optional() })).default([]),
});

/** The rules that were set by a call, kept under `state/`. */
export class StoredRules {
  /** By rank: the player's, then each agent's in the order in which they first set any. */
  all: Rule[];
  #saved: Saved<z.output<typeof STORED>>;

  constructor(store: Store) {
    this.#saved = new Saved(store, "rules", STORED);
    this.all =
      this.#saved.read(({ rules }) =>
        rules.map(({ agent, ...definition }) => new Rule(definition, { agent }))
      ) ?? [];
  }

  get problem(): string | undefined {
    return this.#saved.problem;
  }

  of(agent: string | undefined): Rule[] {
    return this.all.filter(({ source }) => source.agent === agent);
  }

  /** Replaces one setter's rules. If they cannot be saved, nothing changes. */
  replace(agent: string | undefined, rules: Rule[]): void {
    if (rules.length > MAX_RULES) {
      throw new TagalongError("limit", `That makes over ${MAX_RULES} rules. Remove some first.`);
    }
    const setters = new Set([undefined, ...this.all.map(({ source }) => source.agent), agent]);
    const all = [...setters].flatMap((setter) => setter === agent ? rules : this.of(setter));
    this.#saved.write({
      rules: all.map(({ definition, source }) => ({ ...definition, ...source })),
    });
    this.all = all;
  }

  /** Rules that were set with no game connected stay with the first one that they meet. */
  adopt(game: string, meets: (rule: Rule) => boolean): void {
    const strays = this.all.filter((rule) => rule.definition.game === undefined && meets(rule));
    const settle = (rule: Rule): Rule =>
      rule.definition.game ? rule : new Rule({ ...rule.definition, game } as Named, rule.source);
    for (const agent of new Set(strays.map(({ source }) => source.agent))) {
      this.replace(agent, this.of(agent).map(settle));
    }
  }
}
