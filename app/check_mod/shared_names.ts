/** What built-in commands and people's rules assume of the names that games share. */
import { z } from "zod";
import { typoOf } from "../../contingency/language/typos.ts";
import {
  ITEM_KEYS,
  SHARED_ACTIONS,
  type SharedAction,
  sharedState,
  STATE_NAMES,
} from "../../core/companion.ts";
import { quote } from "../../lib/errors.ts";
import { describeProblem } from "../../lib/validate.ts";
import type { Examiner } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";

export function sharedAction(name: string): SharedAction | undefined {
  return Object.hasOwn(SHARED_ACTIONS, name) ? SHARED_ACTIONS[name] : undefined;
}

export function* checkSharedActions({ actions }: Examiner): Generator<Remark> {
  for (const action of actions) {
    const { name, schema: { properties, required } } = action;
    const shared = sharedAction(name);
    if (!shared) {
      yield* typos(name, Object.keys(SHARED_ACTIONS));
      continue;
    }
    const { input = {}, flag } = shared;
    const spellings = (key: string): string[] => ITEM_KEYS.includes(key) ? ITEM_KEYS : [key];
    const isIn = (fields: object, key: string): boolean =>
      spellings(key).some((it) => Object.hasOwn(fields, it));
    const always = Object.keys(input).filter((key) => !isLeftOut(input[key]));
    for (const key of always.filter((key) => !isIn(properties ?? {}, key))) {
      yield fault(`${name} must take "${key}", which the built-in command always gives.`);
    }
    for (const key of Array.isArray(required) ? required : []) {
      if (isIn(input, key)) continue;
      yield fault(`${name} requires ${quote(key)}, which the built-in command does not give.`);
    }
    if (action.readOnly && flag !== "readOnly") yield fault(`${name} is a change, not read_only.`);
    if (!flag || action[flag]) continue;
    const text = `${name} lacks the flag ${flag === "readOnly" ? "read_only" : flag}.`;
    // Without the other two flags an action still works, only less smoothly.
    yield flag === "readOnly" || flag === "standing" ? fault(text) : note(text);
  }
}

export function* checkState({ transcript: { hello, states } }: Examiner): Generator<Remark> {
  const declared = new Set(hello!.state_names);
  for (const name of new Set(states.flatMap(Object.keys))) {
    if (!declared.has(name)) yield fault(`${quote(name)} is missing from "state_names".`);
  }
  for (const name of declared) yield* typos(name, STATE_NAMES);
  const shape = sharedState();
  const problems = states.flatMap((state) => shape.safeParse(state).error?.issues ?? []);
  for (const [, [first]] of Map.groupBy(problems, ({ path }) => path[0])) {
    yield fault(describeProblem(first));
  }
}

/** Whether the command may give nothing for a parameter. */
function isLeftOut(type: z.core.$ZodType): boolean {
  const { success, data } = z.safeParse(type, undefined);
  return success && data === undefined;
}

function* typos(name: string, shared: string[]): Generator<Remark> {
  const meant = typoOf(name, shared);
  if (meant) yield note(`${quote(name)} is not the shared name "${meant}". Was that meant?`);
}
