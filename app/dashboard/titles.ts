/** What the page calls games and callers. */
import type { Caller } from "../../core/access/caller.ts";
import { KNOWN_GAMES } from "../../games/mod.ts";
import type { Kind } from "./page/wire.ts";

export const DEMO = "demo";

export function gameTitle(name: string): string {
  if (name === DEMO) return "Demo";
  return KNOWN_GAMES.find((it) => it.name === name)?.title ?? name;
}

export function actorOf(
  { kind, name }: Pick<Caller, "kind" | "name">,
): { kind: Kind; who: string } {
  if (kind === "player") return { kind, who: "You" };
  return { kind, who: kind === "rule" ? `Rule ${name}` : agentTitle(name) };
}

export function agentTitle(name: string): string {
  return name === "ai" ? "AI" : name === "mind" ? "Companion" : `Agent ${name}`;
}
