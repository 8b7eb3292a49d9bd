/** What a host and a sandbox say to each other, as one line of JSON each. */
import { z } from "zod";
import type { ErrorCode } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";

/** A `load` or a `run` is a job, which the sandbox closes with an `end` of the same id. */
export type ToSandbox =
  | { type: "load"; job: number; entry: string }
  | { type: "run"; job: number; args: Fields }
  | { type: "cancel"; job: number }
  | { type: "answer"; id: number; result?: unknown; error?: { code: ErrorCode; message: string } };

const FAILURE = z.object({
  code: z.string(),
  message: z.string(),
  /** The file and line that it came from. */
  place: z.string().max(500).optional(),
});

export type Failure = z.output<typeof FAILURE>;

/** A plugin shares a thread with the code that writes these, so the host checks them all. */
export const FROM_SANDBOX = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("request"),
    job: z.int(),
    /** Absent when no answer is wanted. */
    id: z.int().optional(),
    method: z.string(),
    args: z.array(z.unknown()),
  }),
  z.object({
    type: z.literal("end"),
    job: z.int(),
    result: z.unknown().optional(),
    failure: FAILURE.optional(),
  }),
  z.object({ type: z.literal("crash"), failure: FAILURE }),
]);

export type FromSandbox = z.output<typeof FROM_SANDBOX>;

const ACTION = z.string().min(1).max(200);

/** The result of a `load`. */
export const DESCRIPTION = z.object({
  description: z.string().min(1).max(2000),
  title: z.string().max(200).optional(),
  readOnly: z.boolean().optional(),
  listed: z.boolean().optional(),
  requires: z.array(z.union([ACTION, z.array(ACTION).min(1).max(100)])).max(100).optional(),
  input: z.unknown().refine((it) => JSON.stringify(it ?? {}).length <= 16_000, "is too large"),
});

export type Description = z.output<typeof DESCRIPTION>;
