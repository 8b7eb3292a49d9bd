/** What the mod sends. A prebuilt one may add keys, so unknown keys are dropped, not refused. */
import { z } from "zod";
import { describeProblem } from "../../../lib/validate.ts";

const body = z.object({
  Position: z.object({ X: z.number(), Y: z.number() }),
  Health: z.number(),
  MaxHealth: z.number(),
  Temperature: z.number(),
  Oxygen: z.number(),
  Items: z.array(z.string()).nullish(),
  CurrentAction: z.string().nullish(),
});

const tile = z.object({ TileX: z.number(), TileY: z.number(), Material: z.string() });

/**
 * The periodic state. Its terrain is left unread, since a scan asks for the tiles that it needs. So
 * are its entities: it lists limbs, which no enemy has, and would call a place safe while a spider bites.
 */
export const PERIODIC = z.object({
  player: body,
  human: z.object({ x: z.number(), y: z.number() }).nullish(),
});

export const QUERY_ANSWER = z.object({
  player: body.nullish(),
  environment: z.object({ NearbyTerrain: z.array(tile) }),
});

export const SEARCH_ANSWER = z.object({
  search_result: z.object({
    Matches: z.array(tile.extend({ WorldX: z.number(), WorldY: z.number() })),
    TotalScanned: z.number(),
    TotalMatched: z.number(),
  }).nullable(),
});

export const ACK = z.object({ ack_seq: z.number() });

export const RESULT = z.object({
  id: z.string(),
  success: z.boolean(),
  error: z.string().nullish(),
});

export const INTERRUPT = z.object({
  reason: z.string().max(64),
  priority: z.number(),
  data: z.record(z.string(), z.union([z.number(), z.string()])).nullish().catch(undefined),
});

export type Body = z.infer<typeof body>;
export type Periodic = z.infer<typeof PERIODIC>;
export type SearchResult = NonNullable<z.infer<typeof SEARCH_ANSWER>["search_result"]>;
export type Result = z.infer<typeof RESULT>;
export type Interrupt = z.infer<typeof INTERRUPT>;

export function read<T>(shape: z.ZodType<T>, raw: unknown): T {
  const { data, error } = shape.safeParse(raw);
  if (error) {
    throw new Error(`the mod's message is unreadable: ${describeProblem(error.issues[0])}`);
  }
  return data;
}
