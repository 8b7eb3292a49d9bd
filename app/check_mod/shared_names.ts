/** What built-in commands and people's rules assume of the names that games share. */
import { z } from "zod";
import { NUMBER_NAMES, slipFor, STATE_NAMES } from "../../contingency/language/shared_names.ts";
import { quote } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { describeProblem } from "../../lib/validate.ts";
import type { Examiner } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";

interface SharedAction {
  /** The parameters that are always given, and those that may be. */
  always?: string[];
  maybe?: string[];
  flag?: "readOnly" | "concurrent" | "resumable" | "standing";
  example?: Fields;
  result?: z.ZodType;
}

const position = z.object({ x: z.number(), y: z.number(), z: z.number().optional() });
const placed = z.object({ position, distance: z.number() });
const stack = z.object({ item: z.string(), count: z.number() });

const STATE = z.object({
  ...Object.fromEntries(NUMBER_NAMES.map((name) => [name, z.number().nullish()])),
  position: position.nullish(),
  inventory: z.array(stack).nullish(),
  entities: z.array(placed.extend({ id: z.union([z.string(), z.number()]), type: z.string() }))
    .nullish(),
  human: placed.partial().nullish(),
  body: z.enum(["companion", "human"]).nullish(),
});

export const SHARED_ACTIONS: Map<string, SharedAction> = new Map(Object.entries<SharedAction>({
  create_ai_player: {},
  destroy_ai_player: {},
  move_to: { always: ["x", "y"], maybe: ["z"], flag: "resumable" },
  move_to_player: { flag: "resumable" },
  follow: { flag: "standing" },
  jump: {},
  wait: { always: ["seconds"] },
  sleep: {},
  use_item: { always: ["item"] },
  drop_item: { maybe: ["item_id", "slot"] },
  pick_up_item: { maybe: ["item"] },
  heal_ai: { always: ["limb", "item_id"] },
  say: { always: ["message"], flag: "concurrent" },
  scan: {
    always: ["range"],
    flag: "readOnly",
    example: { range: 2 },
    result: z.object({
      view: z.enum(["side", "top"]),
      left: z.number(),
      top: z.number(),
      rows: z.array(z.array(z.string())),
    }),
  },
  search_blocks: {
    always: ["material", "limit"],
    flag: "readOnly",
    example: { material: "stone", limit: 3 },
    result: z.object({
      matches: z.array(placed.extend({ material: z.string() })).nullable(),
      total: z.number(),
    }),
  },
  get_nearby_items: {
    flag: "readOnly",
    result: z.object({ items: z.array(placed.extend(stack.shape)).nullable() }),
  },
  get_body: { always: ["player"], flag: "readOnly", example: { player: "human" }, result: STATE },
  screenshot: {
    flag: "readOnly",
    result: z.object({
      image: z.object({
        mime_type: z.string().startsWith("image/"),
        data: z.base64().max(1_400_000, "must be under 1 MB"),
      }),
    }),
  },
}));

export function* checkSharedActions({ actions }: Examiner): Generator<Remark> {
  for (const action of actions) {
    const { name, schema: { properties, required } } = action;
    const shared = SHARED_ACTIONS.get(name);
    if (!shared) {
      yield* slip(name, [...SHARED_ACTIONS.keys()]);
      continue;
    }
    const { always = [], maybe = [], flag } = shared;
    for (const key of always.filter((key) => !Object.hasOwn(properties ?? {}, key))) {
      yield fault(`${name} must take "${key}", which the built-in command always gives.`);
    }
    for (const key of Array.isArray(required) ? required : []) {
      if (always.includes(key) || maybe.includes(key)) continue;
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
  for (const name of declared) yield* slip(name, STATE_NAMES);
  const problems = states.flatMap((state) => STATE.safeParse(state).error?.issues ?? []);
  for (const [, [first]] of Map.groupBy(problems, ({ path }) => path[0])) {
    yield fault(describeProblem(first));
  }
}

function* slip(name: string, shared: string[]): Generator<Remark> {
  const meant = slipFor(name, shared);
  if (meant) yield note(`${quote(name)} is not the shared name "${meant}". Was that meant?`);
}
