import type { Method } from "./catalogue/table.ts";

/** What the toolkit assumes of a command that declares no timeout. */
const USUAL_MS = 30_000;

/** A method's own time, plus every wait that its parameters ask for. */
export function timeoutFor({ timeoutMs = USUAL_MS, extension }: Method, params: unknown): number {
  return timeoutMs + (extension ? 0 : waits(params));
}

function waits(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return Object.entries(value).reduce((sum, [key, it]) => {
    const isWait = /^(timeout|wait_for_scan|click_delay|delay_before|delay_after)_ms$/.test(key);
    return sum + (isWait && typeof it === "number" ? Math.max(0, Math.min(it, 60_000)) : waits(it));
  }, 0);
}
