import { z } from "zod";
import { PATH, PORT, portVariable, TEXT, variable } from "../settings.ts";

export const SETTINGS = {
  product: TEXT.optional().describe("The game's product name in Unity"),
  port: PORT.optional().describe("Look only here"),
  ports: z.array(PORT).min(1).max(1000).optional().describe("Look here, not on 16001-16100"),
  host: TEXT.optional(),
  captures: PATH.optional().describe("The game's captures folder, as seen from here"),
};

export type Settings = z.output<z.ZodObject<typeof SETTINGS>>;

/** The mod takes the first of these that is free. */
const MOD_PORTS = Array.from({ length: 100 }, (_, i) => 16001 + i);

export function hostOf({ host }: Settings): string {
  return host ?? variable("UNITY_INFO_BRIDGE_HOST") ?? "127.0.0.1";
}

/** As in UnityInfoMCP, its variable adds a port to the search. */
export function portsOf({ port, ports = MOD_PORTS }: Settings): number[] {
  if (port) return [port];
  const extra = portVariable("UNITY_INFO_BRIDGE_PORT");
  return extra ? [...new Set([extra, ...ports])] : ports;
}

/** UnityInfoMCP's timeout can lengthen a wait, but never make it shorter than the mod's own. */
export function leastWaitSeconds(): number {
  return Math.min(Number(variable("UNITY_INFO_BRIDGE_TIMEOUT_SEC")) || 0, 3600);
}
