/** What a native mod sends, by `type`. docs/protocol.md describes each. */
import { z } from "zod";

const PROTOCOL = 1;

// Luanti writes an empty table as null, so null has to pass for "empty" everywhere.
const fields = z.record(z.string(), z.unknown()).nullish();
const flag = z.boolean().nullish();
const name = z.string().regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -");

const action = z.object({
  name,
  description: z.string().nullish(),
  schema: fields,
  read_only: flag,
  concurrent: flag,
  resumable: flag,
  standing: flag,
  dangerous: flag,
});

const order = z.object({ id: z.string(), action: z.string(), parameters: fields });

export const FROM_MOD = {
  hello: z.object({
    protocol: z.literal(PROTOCOL),
    name,
    version: z.string().nullish(),
    world: z.string().max(200).nullish(),
    items: z.array(z.string()).nullish(),
    events: z.array(z.string()).nullish(),
    problems: z.array(z.string()).nullish(),
    actions: z.array(action).max(10_000).nullish(),
    state_names: z.array(z.string()).nullish(),
    state: fields,
    running: z.array(order).nullish(),
  }),
  state_update: z.object({ patch: fields, remove: z.array(z.string()).nullish() }),
  progress: z.object({
    id: z.string(),
    fraction: z.number().nullish(),
    message: z.string().nullish(),
  }),
  order_result: z.object({
    id: z.string(),
    success: z.boolean(),
    result: z.unknown().optional(),
    error: z.string().nullish(),
    cancelled: flag,
  }),
  event: z.object({ name, data: fields }),
  log: z.object({ level: z.enum(["info", "warning", "error", "fatal"]), message: z.string() }),
  player_command: z.object({ command: z.enum(["stop", "resume"]) }),
  bye: z.object({}),
};

export type FromMod = { [Type in keyof typeof FROM_MOD]: z.infer<typeof FROM_MOD[Type]> };

export interface ToMod {
  epoch: { epoch: string };
  order: z.infer<typeof order>;
  cancel: { id: string };
}
