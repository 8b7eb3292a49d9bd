/** Syntax tree to closures. Nothing is evaluated as code, and only own members are ever read. */
import { didYouMean, quote } from "../../core/errors.ts";
import { readPath } from "../../core/json.ts";
import { FUNCTIONS } from "./functions.ts";
import { LanguageError, type Node, parse } from "./parse.ts";
import { NUMBER_NAMES } from "./shared_names.ts";
import { ARITHMETIC, COMPARISONS, type Kind, type Scope, truthOf } from "./values.ts";

type Evaluate = (scope: Scope) => unknown;
type Of<Type extends Node["type"]> = Extract<Node, { type: Type }>;

/** One use of state: a top-level name, and the members below it. */
export interface Read {
  path: string[];
  offset: number;
  /** The part of the text that needs the name, where the name itself is not written. */
  via?: string;
}

interface Term {
  kind: Kind;
  evaluate: Evaluate;
  /** Set where the value is a part of state. */
  read?: Read;
}

const SPELLINGS = new Map([["&&", "and"], ["||", "or"], ["=", "=="], ["===", "=="], ["!==", "!="]]);
const KINDS = { number: "a number", text: "text", truth: "true or false", any: "a value" };
const TYPES = { number: "number", text: "string", truth: "boolean" };

/** A condition, or a value in a rule's parameters. Throws a `LanguageError` if it is faulty. */
export class Expression {
  /** Undefined is unknown. A condition gives only that, true or false. */
  readonly evaluate: Evaluate;
  readonly reads: Read[] = [];
  /** The types of event that it looks at. */
  readonly events: string[] = [];
  /** The values that explain its outcome, by their text. */
  readonly inputs: Map<string, Evaluate> = new Map();

  constructor(readonly text: string, kind: "truth" | "any" = "truth") {
    this.evaluate = this.#expect(kind, parse(text));
  }

  get names(): string[] {
    return this.reads.map(({ path }) => path[0]);
  }

  #expect(wanted: Kind, node: Node): Evaluate {
    const { kind, evaluate } = this.#input(node);
    if (kind === wanted || wanted === "any") return evaluate;
    if (kind !== "any") {
      const cause = `${quote(this.#textOf(node))} is ${KINDS[kind]}, but ${
        KINDS[wanted]
      } is needed`;
      throw new LanguageError(node.start, cause);
    }
    if (wanted === "truth") return (scope) => truthOf(evaluate(scope));
    const type = TYPES[wanted];
    return (scope) => {
      const value = evaluate(scope);
      // deno-lint-ignore valid-typeof
      return typeof value === type ? value : undefined;
    };
  }

  #input(node: Node): Term {
    const term = this.#term(node);
    const looksUp = ["Identifier", "MemberExpression", "CallExpression"].includes(node.type);
    if (looksUp) this.inputs.set(this.#textOf(node), term.evaluate);
    return term;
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
      case "Compound": {
        const offset = node.body[1]?.start ?? 0;
        const rest = quote(this.text.slice(offset), 20);
        throw new LanguageError(
          offset,
          node.body.length ? `unexpected ${rest}` : "nothing to read",
        );
      }
      default:
        throw new LanguageError(node.start, `unexpected ${quote(this.text.slice(node.start), 20)}`);
    }
  }

  #name({ name, start }: Of<"Identifier">): Term {
    if (/^(and|or|not)$/i.test(name)) throw new LanguageError(start, `unexpected ${quote(name)}`);
    return {
      kind: NUMBER_NAMES.includes(name) ? "number" : "any",
      evaluate: ({ state }) => Object.hasOwn(state, name) ? state[name] : undefined,
      read: this.#reading(name, start),
    };
  }

  #member(node: Of<"MemberExpression">): Term {
    const { kind, evaluate, read } = this.#term(node.object);
    if (kind !== "any") throw new LanguageError(node.start, `${KINDS[kind]} has no members`);
    const keys = [keyOf(node)];
    read?.path.push(...keys);
    return { kind, evaluate: (scope) => readPath(evaluate(scope), keys), read };
  }

  #call({ callee, arguments: given, start }: Of<"CallExpression">): Term {
    const name = callee.type === "Identifier" ? callee.name.toLowerCase() : this.#textOf(callee);
    if (!Object.hasOwn(FUNCTIONS, name)) {
      const known = Object.keys(FUNCTIONS);
      const advice = didYouMean(name, known) || ` Known: ${known.join(", ")}.`;
      throw new LanguageError(start, `unknown function ${quote(name)}`, advice);
    }
    const { takes, required, gives, reads, hears, run, example } = FUNCTIONS[name];
    const plain = given.map((it) => it.type === "Literal" ? it.value : undefined);
    const heard = hears?.(plain);
    const unquoted = takes[0] === "text" && given[0]?.type === "Identifier";
    if (given.length < required || given.length > takes.length || unquoted || (hears && !heard)) {
      throw new LanguageError(start, `wrong arguments for ${name}`, ` Write it like ${example}.`);
    }
    if (heard) this.events.push(String(heard));
    const args = given.map((node, i) => this.#expect(takes[i], node));
    const needs = reads?.(plain);
    return {
      kind: gives,
      read: needs === undefined ? undefined : this.#reading(needs, start, `${name}()`),
      evaluate(scope): unknown {
        const values = args.map((arg) => arg(scope));
        return values.includes(undefined) ? undefined : run(scope, ...values as never[]);
      },
    };
  }

  #unary(operator: string, argument: Node): Term {
    const negates = operator === "!";
    const operand = this.#expect(negates ? "truth" : "number", argument);
    return {
      kind: negates ? "truth" : "number",
      evaluate(scope): unknown {
        const value = operand(scope) as number | undefined;
        return value === undefined ? undefined : negates ? !value : ARITHMETIC[operator](0, value);
      },
    };
  }

  #binary(node: Of<"BinaryExpression">): Term {
    const operator = SPELLINGS.get(node.operator) ?? node.operator.toLowerCase();
    if (operator === "not") {
      if (node.left.type === "BeforeNot") return this.#unary("!", node.right);
      throw new LanguageError(node.left.end, 'unexpected "not"', ' Write "and not", or "!=".');
    }
    if (operator === "and" || operator === "or") {
      const [left, right] = [node.left, node.right].map((side) => this.#expect("truth", side));
      return { kind: "truth", evaluate: connective(operator === "or", left, right) };
    }
    const compares = operator in COMPARISONS;
    const operate = compares ? COMPARISONS[operator] : ARITHMETIC[operator];
    const [left, right] = this.#sides(node, operator);
    return {
      kind: compares ? "truth" : "number",
      evaluate: (scope) => operate(left(scope), right(scope)),
    };
  }

  #sides({ left, right }: Of<"BinaryExpression">, operator: string): Evaluate[] {
    if (operator in COMPARISONS) {
      if (right.type === "Percentage") return [this.#expect("number", left), this.#of(right, left)];
      if (left.type === "Percentage") return [this.#of(left, right), this.#expect("number", right)];
    }
    if (operator !== "==" && operator !== "!=") {
      return [this.#expect("number", left), this.#expect("number", right)];
    }
    const sides = [this.#input(left), this.#input(right)];
    const [a, b] = sides.map(({ kind }) => kind);
    if (a !== b && a !== "any" && b !== "any") {
      throw new LanguageError(right.start, `${KINDS[a]} never equals ${KINDS[b]}`);
    }
    return sides.map(({ evaluate }) => evaluate);
  }

  /** A percentage of the `max_` name beside a value. */
  #of({ value: percent, start }: Of<"Percentage">, value: Node): Evaluate {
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
    const share: Evaluate = (scope) =>
      ARITHMETIC["/"](ARITHMETIC["*"](evaluate(scope), percent), 100);
    this.inputs.set(`${percent}% of ${this.#textOf(value)}`, share);
    return share;
  }

  #reading(name: string, offset: number, via?: string): Read {
    const read = { path: [name], offset, via };
    this.reads.push(read);
    return read;
  }

  #textOf({ start, end }: Node): string {
    return this.text.slice(start, end).trim();
  }
}

const PERCENT_USE = " Write it like health < 30%.";

function constant(value: unknown): Term {
  const kind = Object.entries(TYPES).find(([, type]) => type === `${typeof value}`)?.[0] ?? "any";
  return { kind: kind as Kind, evaluate: () => value };
}

function keyOf({ property, computed }: Of<"MemberExpression">): string {
  if (property.type === "Identifier" && !computed) return property.name;
  if (property.type === "Literal") return String(property.value);
  throw new LanguageError(property.start, "only a number or quoted text can stand in [ ]");
}

/** `or` and `and`: either side can decide alone, even if the other is unknown. */
function connective(deciding: boolean, left: Evaluate, right: Evaluate): Evaluate {
  return (scope) => {
    const first = left(scope);
    if (first === deciding) return deciding;
    const second = right(scope);
    return second === deciding || first !== undefined ? second : undefined;
  };
}
