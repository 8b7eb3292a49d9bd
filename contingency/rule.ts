import { didYouMean, quote } from "../lib/errors.ts";
import { hash } from "../lib/hash.ts";
import { Expression } from "./language/compile.ts";
import { Template } from "./language/template.ts";
import { at, type Path, ruleError } from "./rule_error.ts";
import { DEFAULT_COOLDOWN, type Definition } from "./schema.ts";

/** Where a rule came from: one of the player's files, an agent's call, or the player's call. */
export interface RuleSource {
  file?: string;
  agent?: string;
  /** The MCP client that set it, since several may share one agent. */
  client?: string;
  /** The identity of the game that it was set in. */
  world?: string;
}

/** A game that rules can be for. Its identity is known once it has connected. */
export interface Place {
  name: string;
  identity?: string;
}

export interface Step {
  /** Where it stands in the definition. */
  path: Path;
  action: string;
  parameters: Template;
}

export type Named = Definition & { name: string };

/** Keeps a rule that sets itself off, and waits for no reading, from looping at full speed. */
export const SHORTEST_LOOP_MS = 100;

/** A compiled rule. It never changes; a `RuleRunner` keeps what happens to it in a game. */
export class Rule {
  /** The same for as long as its source and every word of it are. */
  readonly id: string;
  /** The same wherever it is moved or copied to, and whether it is on or off. */
  readonly fingerprint: string;
  readonly name: string;
  readonly condition: Expression;
  readonly until?: Expression;
  readonly steps: Step[];
  readonly expressions: { path: Path; expression: Expression }[];
  /** The top-level state names that it reads. */
  readonly names: string[];
  /** The types of event that can start or end it. */
  readonly events: string[];
  readonly body: "companion" | "human" | "any";
  readonly enabled: boolean;
  readonly cooldownMs: number;
  readonly forMs: number;

  /** Throws a `RuleError` for whatever is wrong in any game. */
  constructor(readonly definition: Named, readonly source: RuleSource) {
    const { name, condition, until, cooldown = DEFAULT_COOLDOWN } = definition;
    checkKeys(definition);
    const { file, agent, client, world } = source;
    const owner = client === undefined && world === undefined ? [] : [client, world];
    this.id = digest([file, agent, ...owner], definition);
    const { enabled: _, game: __, name: ___, ...words } = definition;
    const isNumbered = name.replace(/-\d+$/, "") === defaultName(definition);
    this.fingerprint = digest([file !== undefined, agent, isNumbered || name], {
      ...words,
      condition: tidied(condition),
    });
    this.name = name;
    this.condition = at(["condition"], () => new Expression(condition));
    this.until = until === undefined ? undefined : at(["until"], () => new Expression(until));
    this.steps = compileSteps(definition);
    this.expressions = [
      { path: ["condition"], expression: this.condition },
      ...this.until ? [{ path: ["until"], expression: this.until }] : [],
      ...this.steps.flatMap(({ path, parameters }) =>
        parameters.holes.map((hole) => ({ ...hole, path: [...path, "parameters", ...hole.path] }))
      ),
    ];
    this.names = [...new Set(this.expressions.flatMap(({ expression }) => expression.names))];
    this.events = [...new Set([...this.condition.events, ...this.until?.events ?? []])];
    this.body = definition.body ?? "companion";
    this.enabled = definition.enabled ?? true;
    const pacedByState = this.names.length > 0 && !this.events.length;
    this.cooldownMs = Math.max(1000 * cooldown, pacedByState ? 0 : SHORTEST_LOOP_MS);
    this.forMs = 1000 * (definition.for ?? 0);
    if (this.forMs && this.condition.events.length) {
      throw ruleError("an event lasts no time, so this rule could never fire.", "for");
    }
  }

  /** Its source in words. */
  get by(): string {
    const { file, agent } = this.source;
    return file ?? (agent === undefined ? "the player" : `agent ${agent}`);
  }

  get action(): string {
    return this.steps.map(({ action }) => action).join(", ");
  }

  get isStarter(): boolean {
    return /^starter[-.]/i.test(this.source.file ?? "");
  }

  isFor({ name, identity }: Place): boolean {
    const { world } = this.source;
    if (world !== undefined && identity !== undefined) return world === identity;
    return (this.definition.game ?? name).toLowerCase() === name.toLowerCase();
  }

  /** A sentence for when it is for none of the connected games. */
  whyNoGame(connected: Place[]): string {
    const { game } = this.definition;
    const names = connected.map(({ name }) => name);
    if (game === undefined) return "No game is connected.";
    if (names.includes(game)) return `It was set in another world of ${game}, and waits for that.`;
    return `${quote(game)} is not connected.${didYouMean(game, names)}`;
  }
}

/** Gives each rule a name of its own within its game: its action's, if it has none. */
export function nameAll(definitions: Definition[], beside: Rule[] = []): Named[] {
  const keyOf = (name: string, game?: string): string => JSON.stringify([name, game]);
  const taken = new Set<string>();
  for (const [i, { name, game }] of definitions.entries()) {
    if (name === undefined) continue;
    if (taken.has(keyOf(name, game))) {
      throw ruleError(`an earlier rule is named ${quote(name)} too.`, "rules", i, "name");
    }
    taken.add(keyOf(name, game));
  }
  for (const { name, definition } of beside) taken.add(keyOf(name, definition.game));
  const counts = new Map<string, number>();
  return definitions.map((definition) => {
    if (definition.name !== undefined) return definition as Named;
    const base = defaultName(definition);
    while (true) {
      const count = (counts.get(base) ?? 0) + 1;
      counts.set(base, count);
      const name = count === 1 ? base : `${base}-${count}`;
      if (taken.has(keyOf(name, definition.game))) continue;
      taken.add(keyOf(name, definition.game));
      return { ...definition, name };
    }
  });
}

function defaultName({ action, steps }: Definition): string {
  return (action ?? steps?.[0].action ?? "").slice(0, 56) || "rule";
}

function digest(owner: unknown[], words: object): string {
  return hash("sha1", JSON.stringify([...owner, Object.entries(words).sort(byKey)])).slice(0, 24);
}

function checkKeys(definition: Definition): void {
  const given = (keys: (keyof Definition)[]): string | undefined =>
    keys.find((key) => definition[key] !== undefined);
  if (!given(["action", "steps"])) throw ruleError('it needs an "action", or a list of "steps".');
  const beside = definition.steps && given(["action", "parameters"]);
  if (beside) throw ruleError('a rule with "steps" has this in each step.', beside);
  const lacking = definition.in_game && given(["steps", "cooldown", "for", "until", "once"]);
  if (lacking) throw ruleError("the mod's own runner has no such setting.", lacking);
}

function compileSteps({ steps, action, parameters }: Definition): Step[] {
  return (steps ?? [{ action: action!, parameters }]).map(({ action, parameters = {} }, i) => {
    const path = steps ? ["steps", i] : [];
    const template = at([...path, "parameters"], () => new Template(unquoted(parameters)));
    return { path, action, parameters: template };
  });
}

/** Text is either one `{{value}}` for all the parameters, or an object that a client quoted. */
function unquoted(parameters: unknown): unknown {
  if (typeof parameters !== "string" || /^\{\{.*\}\}$/s.test(parameters)) return parameters;
  try {
    return JSON.parse(parameters);
  } catch {
    throw ruleError("must be an object, or one {{value}} such as {{human.position}}.");
  }
}

function byKey([a]: [string, unknown], [b]: [string, unknown]): number {
  return a < b ? -1 : 1;
}

/** A condition without the spaces that do not change its meaning. */
function tidied(condition: string): string {
  return condition.replace(/('[^']*'|"[^"]*")|\s+/g, (_, quoted = "") => quoted);
}
