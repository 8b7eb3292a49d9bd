/** Syntax tree to closures. Nothing is evaluated as code, and only own members are ever read. */
import { BODIES, MEMBERS, NUMBER_NAMES } from "../../core/companion.ts";
import { didYouMean, quote } from "../../lib/errors.ts";
import { readPath } from "../../lib/json.ts";
import { connective, invocation, negation, type Operand, operation, shared } from "./closures.ts";
import { FUNCTIONS } from "./functions.ts";
import type { Mention } from "./mentions.ts";
import { LanguageError, type Node, parse } from "./parse.ts";
import { typeMeantBy } from "./typos.ts";
import { ARITHMETIC, COMPARISONS, type Evaluate, type Kind, kindOf, truthOf } from "./values.ts";

type Of<Type extends Node["type"]> = Extract<Node, { type: Type }>;

/** One use of state: a top-level name, and the members below it. */
export interface Read {
  path: string[];
  offset: number;
  /** The part of the text that needs the name, where the name itself is not written. */
  via?: string;
  /** Set if the expression works in a game that lacks the name. */
  optional?: boolean;
}

/** A comparison of a value in state with a plain number or a percentage, such as `health > 150`. */
export interface Threshold {
  text: string;
  path: string[];
  limit: number;
  /** Set if `limit`, and what `holdsAt` takes, are percentages. */
  isPercentage: boolean;
  holdsAt(value: number): unknown;
}

interface Term extends Operand {
  kind: Kind;
  /** Set where the value is a part of state. */
  read?: Read;
}

const SPELLINGS = new Map([["&&", "and"], ["||", "or"], ["=", "=="], ["===", "=="], ["!==", "!="]]);
const KINDS = {
  number: "a number",
  text: "text",
  truth: "true or false",
  group: "a group of values",
  any: "a value",
};
const LOOK_UPS = ["Identifier", "MemberExpression", "CallExpression"];
const PERCENT_USE = " Write it like health < 30%.";
const GROUP_USE = " Pick one, as in nearest('enemy').distance, position.x or count('bandage').";

/** A condition, or a value in a rule's parameters. Throws a `LanguageError` if it has a mistake. */
export class Expression {
  /** Undefined is unknown. A condition gives only that, true or false. */
  readonly evaluate: Evaluate;
  readonly reads: Read[] = [];
  /** The types of event that it looks at. */
  readonly events: string[] = [];
  /** The items, entities and events that it names in quotes. */
  readonly mentions: (Mention & { offset: number })[] = [];
  readonly thresholds: Threshold[] = [];
  /** The values that explain its outcome, by their text. */
  readonly inputs: Map<string, Evaluate> = new Map();

  constructor(readonly text: string, kind: "truth" | "any" = "truth") {
    this.evaluate = this.#expect(kind, parse(text)).evaluate;
  }

  get names(): string[] {
    return this.reads.map(({ path }) => path[0]);
  }

  /** A term that can be of the wanted kind. Where only the game can tell, it is checked in use. */
  #expect(wanted: Kind, node: Node): Term {
    const term = this.#term(node);
    const text = this.#textOf(node);
    if (LOOK_UPS.includes(node.type)) {
      term.evaluate = shared(text, term.evaluate);
      this.inputs.set(text, term.evaluate);
    }
    const { kind, evaluate } = term;
    if (kind === wanted || wanted === "any") return term;
    const mayBe = kind === "any" ? term.value !== null : kind === "group" && wanted === "truth";
    if (!mayBe) {
      const cause = `${quote(text)} is ${KINDS[kind]}, but ${KINDS[wanted]} is needed`;
      throw new LanguageError(node.start, cause, kind === "group" ? GROUP_USE : "");
    }
    return wanted === "truth" ? { kind, evaluate: (scope) => truthOf(evaluate(scope)) } : term;
  }

  #term(node: Node): Term {
    switch (node.type) {
      case "Literal":
        return constant(node.value);
      case "Identifier":
        return this.#name(node);
      case "MemberExpression":
        return this.#member(node);
      case "CallExpression":
        return this.#call(node);
      case "UnaryExpression":
        return this.#unary(node.operator, node.argument);
      case "BinaryExpression":
        return this.#binary(node);
      case "Percentage":
        throw new LanguageError(node.start, "a percentage with no value beside it", PERCENT_USE);
      case "Compound":
        if (!node.body.length) throw new LanguageError(0, "nothing to read");
        throw this.#unexpected(node.body[1]);
      default:
        throw this.#unexpected(node);
    }
  }

  #name(node: Of<"Identifier">): Term {
    const { name, start } = node;
    if (/^(and|or|not)$/i.test(name)) throw this.#unexpected(node);
    return {
      kind: NUMBER_NAMES.includes(name) ? "number" : MEMBERS.has(name) ? "group" : "any",
      evaluate: ({ state }) => Object.hasOwn(state, name) ? state[name] : undefined,
      read: this.#reading(name, start),
    };
  }

  #member(node: Of<"MemberExpression">): Term {
    const { kind, evaluate, read } = this.#term(node.object);
    if (kind !== "any" && kind !== "group") {
      throw new LanguageError(node.start, `${KINDS[kind]} has no members`);
    }
    const keys = [keyOf(node)];
    read?.path.push(...keys);
    return { kind: "any", evaluate: (scope) => readPath(evaluate(scope), keys), read };
  }

  #call({ callee, arguments: given, start }: Of<"CallExpression">): Term {
    const name = callee.type === "Identifier" ? callee.name.toLowerCase() : this.#textOf(callee);
    if (!Object.hasOwn(FUNCTIONS, name)) {
      const known = Object.keys(FUNCTIONS);
      const advice = didYouMean(name, known) || ` Known: ${known.join(", ")}.`;
      throw new LanguageError(start, `unknown function ${quote(name)}`, advice);
    }
    const { takes, required, gives, reads, hears, names, example } = FUNCTIONS[name];
    const plain = given.map((it) => it.type === "Literal" ? it.value : undefined);
    const heard = hears?.(plain);
    const unquoted = takes[0] === "text" && given[0]?.type === "Identifier";
    if (given.length < required || given.length > takes.length || unquoted || (hears && !heard)) {
      throw new LanguageError(start, `wrong arguments for ${name}`, ` Write it like ${example}.`);
    }
    const kind = typeof plain[0] === "string" ? names?.(plain) : undefined;
    const meant = kind && kind !== "item" && typeMeantBy(String(plain[0]));
    if (meant) {
      const advice = ` Did you mean ${quote(meant)}?`;
      throw new LanguageError(given[0].start, `unknown type ${quote(plain[0])}`, advice);
    }
    if (kind) this.#mention(kind, plain[0], given[0]);
    if (name === "contains" && this.#textOf(given[0]) === "inventory") {
      this.#mention("item", plain[1], given[1]);
    }
    if (heard) {
      this.events.push(String(heard));
      const event = name === "interrupt" && plain[0] ? `interrupt:${plain[0]}` : heard;
      this.#mention("event", event, given[0] ?? callee);
    }
    const [needs, ...others] = reads?.(plain) ?? [];
    for (const other of others) this.reads.push({ path: [other], offset: start, optional: true });
    return {
      kind: gives,
      evaluate: invocation(FUNCTIONS[name], given.map((node, i) => this.#expect(takes[i], node))),
      read: needs === undefined ? undefined : this.#reading(needs, start, `${name}()`),
    };
  }

  #unary(operator: string, argument: Node): Term {
    if (operator === "!") {
      return { kind: "truth", evaluate: negation(this.#expect("truth", argument).evaluate) };
    }
    const number = this.#expect("number", argument);
    return { kind: "number", evaluate: operation(ARITHMETIC[operator], constant(0), number) };
  }

  #binary(node: Of<"BinaryExpression">): Term {
    const operator = SPELLINGS.get(node.operator) ?? node.operator.toLowerCase();
    const sides = (kind: Kind): Term[] =>
      [node.left, node.right].map((it) => this.#expect(kind, it));
    if (operator === "not") {
      if (node.left.type === "BeforeNot") return this.#unary("!", node.right);
      throw new LanguageError(node.left.end, 'unexpected "not"', ' Write "and not", or "!=".');
    }
    if (operator === "and" || operator === "or") {
      const [left, right] = sides("truth").map(({ evaluate }) => evaluate);
      return { kind: "truth", evaluate: connective(operator === "or", left, right) };
    }
    if (operator in ARITHMETIC) {
      const [left, right] = sides("number");
      return { kind: "number", evaluate: operation(ARITHMETIC[operator], left, right) };
    }
    const [left, right] = this.#withPercentage(node) ??
      sides(operator === "==" || operator === "!=" ? "any" : "number");
    const mismatch = whyNeverEqual(left, right) ?? whyNeverEqual(right, left);
    if (mismatch) throw new LanguageError(node.right.start, mismatch);
    const compare = COMPARISONS[operator];
    const [{ read }, { value }] = left.read ? [left, right] : [right, left];
    const percentage = [node.left, node.right].find((it) => it.type === "Percentage");
    const limit = percentage?.value ?? value;
    if (read && !read.via && typeof limit === "number") {
      const holdsAt = (it: number): unknown => left.read ? compare(it, limit) : compare(limit, it);
      const text = this.#textOf(node);
      this.thresholds.push({ text, path: read.path, limit, isPercentage: !!percentage, holdsAt });
    }
    return { kind: "truth", evaluate: operation(compare, left, right) };
  }

  #withPercentage({ left, right }: Of<"BinaryExpression">): Term[] | undefined {
    if (right.type === "Percentage") return [this.#expect("number", left), this.#of(right, left)];
    if (left.type === "Percentage") return [this.#of(left, right), this.#expect("number", right)];
  }

  /** A percentage of the `max_` name beside a value. */
  #of({ value: percent, start }: Of<"Percentage">, value: Node): Term {
    let whole: Node;
    if (value.type === "Identifier") {
      whole = { ...value, name: `max_${value.name}` };
    } else if (value.type === "MemberExpression") {
      const property: Node = { ...value, type: "Literal", value: `max_${keyOf(value)}` };
      whole = { ...value, property, computed: true };
    } else {
      throw new LanguageError(start, "a percentage of something with no maximum", PERCENT_USE);
    }
    const { evaluate, read } = this.#term(whole);
    if (read) read.via = `${percent}%`;
    const text = this.#textOf(value);
    const maximum = { evaluate: shared(`100% of ${text}`, evaluate) };
    const share = operation(ARITHMETIC["%"], maximum, constant(percent));
    this.inputs.set(`${percent}% of ${text}`, share);
    return { kind: "number", evaluate: share };
  }

  #mention(kind: Mention["kind"], name: unknown, { start }: Node): void {
    if (typeof name === "string") this.mentions.push({ kind, name, offset: start });
  }

  #reading(name: string, offset: number, via?: string): Read {
    const read = { path: [name], offset, via };
    this.reads.push(read);
    return read;
  }

  #unexpected({ start }: Node): LanguageError {
    return new LanguageError(start, `unexpected ${quote(this.text.slice(start), 20)}`);
  }

  #textOf({ start, end }: Node): string {
    return this.text.slice(start, end).trim();
  }
}

function whyNeverEqual(one: Term, other: Term): string | undefined {
  if (one.kind !== other.kind && one.kind !== "any" && other.kind !== "any") {
    return `${KINDS[one.kind]} never equals ${KINDS[other.kind]}`;
  }
  if (one.read?.path.join() === "body" && other.value && !BODIES.includes(`${other.value}`)) {
    return `body is 'companion' or 'human', and never ${quote(other.value)}`;
  }
}

function constant(value: unknown): Term {
  return { kind: kindOf(value), value, evaluate: () => value };
}

function keyOf({ property, computed }: Of<"MemberExpression">): string {
  if (property.type === "Identifier" && !computed) return property.name;
  if (property.type === "Literal") return String(property.value);
  throw new LanguageError(property.start, "only a number or quoted text can stand in [ ]");
}
