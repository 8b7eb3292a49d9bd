import { z } from "zod";
import { TagalongError } from "../lib/errors.ts";
import type { Store } from "../lib/store.ts";
import { StoredFile } from "../lib/stored_file.ts";
import { type Place, Rule } from "./rule.ts";
import { errorOf } from "./rule_error.ts";
import { MAX_RULES, RULE } from "./schema.ts";

const STORED_RULE = RULE.extend({
  name: z.string(),
  agent: z.string().optional(),
  client: z.string().optional(),
  world: z.string().optional(),
});

const STORED = z.object({ rules: z.array(STORED_RULE).default([]) });

/** The rules that were set by a call, kept under `state/`. */
export class StoredRules {
  /** By rank: the player's, then each agent's in the order in which they first set any. */
  all: Rule[] = [];
  #file: StoredFile<z.output<typeof STORED>>;

  constructor(store: Store) {
    // A rule that does not compile makes the file unreadable, so that it is not written over.
    const shape = STORED.superRefine(({ rules }, context) => {
      const error = errorOf(() => {
        this.all = rules.map(({ agent, client, world, ...definition }) =>
          new Rule(definition, { agent, client, world })
        );
      });
      if (error) context.addIssue(error.message);
    });
    this.#file = new StoredFile(store, "rules", { shape });
  }

  get problem(): string | undefined {
    return this.#file.problem;
  }

  of(agent: string | undefined): Rule[] {
    return this.all.filter(({ source }) => source.agent === agent);
  }

  /** Replaces the rules of one agent, or of the player. If they cannot be saved, nothing changes. */
  replace(agent: string | undefined, rules: Rule[]): void {
    if (rules.length > MAX_RULES) {
      throw new TagalongError("limit", `That makes over ${MAX_RULES} rules. Remove some first.`);
    }
    const agents = new Set([undefined, ...this.all.map(({ source }) => source.agent), agent]);
    const all = [...agents].flatMap((it) => it === agent ? rules : this.of(it));
    this.#file.write({
      rules: all.map(({ definition, source }) => ({ ...definition, ...source })),
    });
    this.all = all;
  }

  /** Rules that were set with no game connected stay with the first one that they run in. */
  adopt({ name, identity }: Place, runsThere: (rule: Rule) => boolean): void {
    const isNew = (rule: Rule): boolean => rule.definition.game === undefined && runsThere(rule);
    const tied = (rule: Rule): Rule =>
      isNew(rule)
        ? new Rule({ ...rule.definition, game: name }, { ...rule.source, world: identity })
        : rule;
    for (const agent of new Set(this.all.filter(isNew).map(({ source }) => source.agent))) {
      this.replace(agent, this.of(agent).map(tied));
    }
  }
}
