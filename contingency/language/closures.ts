/** What a compiled expression is made of. They are kept few, since every reading runs them. */
import type { Happening } from "../../core/games/events.ts";
import type { Fields } from "../../lib/json.ts";
import type { LanguageFunction } from "./functions.ts";
import { type Evaluate, isKind, type Operation } from "./values.ts";

/** A part of an expression. `value` is set where it is a plain one. */
export interface Operand {
  evaluate: Evaluate;
  value?: unknown;
}

export function operation(operate: Operation, { evaluate }: Operand, right: Operand): Evaluate {
  const { value, evaluate: other } = right;
  return value === undefined
    ? (scope) => operate(evaluate(scope), other(scope))
    : (scope) => operate(evaluate(scope), value);
}

/** `or` and `and`: either side can decide alone, even if the other is unknown. */
export function connective(deciding: boolean, left: Evaluate, right: Evaluate): Evaluate {
  return (scope) => {
    const first = left(scope);
    if (first === deciding) return deciding;
    const second = right(scope);
    return second === deciding || first !== undefined ? second : undefined;
  };
}

export function negation(operand: Evaluate): Evaluate {
  return (scope) => {
    const value = operand(scope);
    return value === undefined ? undefined : !value;
  };
}

export function invocation({ takes, run }: LanguageFunction, args: Operand[]): Evaluate {
  const plain = args.map(({ value }) => value) as never[];
  if (!plain.includes(undefined as never)) return (scope) => run(scope, ...plain);
  return (scope) => {
    const values = args.map(({ evaluate }) => evaluate(scope)) as never[];
    return values.every((it, i) => isKind(it, takes[i])) ? run(scope, ...values) : undefined;
  };
}

const MAX_SHARED = 10_000;
const lookUps = new Map<string, Evaluate>();

/** One closure for every expression that looks up the same text, run once for each state. */
export function shared(text: string, lookUp: Evaluate): Evaluate {
  if (lookUps.size >= MAX_SHARED) lookUps.clear();
  if (!lookUps.has(text)) lookUps.set(text, remembering(lookUp));
  return lookUps.get(text)!;
}

function remembering(lookUp: Evaluate): Evaluate {
  let state: Fields | undefined, event: Happening | undefined, value: unknown;
  return (scope) => {
    if (scope.state !== state || scope.event !== event) {
      value = lookUp(scope);
      ({ state, event } = scope);
    }
    return value;
  };
}
