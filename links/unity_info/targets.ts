import { z } from "zod";
import { type Address, exchange } from "./wire.ts";

/** A game that answered, or with no `runtime`, something that took the connection in silence. */
export interface Target extends Address {
  runtime?: Runtime;
}

export type Runtime = z.output<typeof PING>["runtime"];

const PING = z.object({
  bridge: z.literal("UnityInfoBridge"),
  runtime: z.object({
    process_id: z.number(),
    process_name: z.string(),
    product_name: z.string(),
    active_scene: z.string().nullish(),
    time_since_startup: z.number(),
  }),
});

/** Long enough for a slow frame. A game that takes longer is loading, and is asked again later. */
const PROBE_SECONDS = 2;

/** Asks what listens at an address. Undefined means nothing, or not the mod. */
export async function probe(
  address: Address,
  seconds = PROBE_SECONDS,
): Promise<Target | undefined> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  let connection: Deno.Conn | undefined;
  try {
    connection = await Deno.connect({ ...address, signal: late.signal });
    const ping = { method: "ping", params: { include_runtime: true } };
    const { result } = await exchange(connection, ping, late.signal);
    return { ...address, runtime: PING.parse(result).runtime };
  } catch {
    return connection && late.signal.aborted ? address : undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** What listens on the given ports, in their order. */
export async function scan(hostname: string, ports: number[], seconds?: number): Promise<Target[]> {
  const targets = await Promise.all(ports.map((port) => probe({ hostname, port }, seconds)));
  return targets.filter((target) => target !== undefined);
}
