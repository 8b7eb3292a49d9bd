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
  return { kind, who: kind === "rule" ? ruleTitle(name) : agentTitle(name) };
}

function ruleTitle(name: string): string {
  return name.includes(" ") ? `Rule “${name}”` : `Rule ${name}`;
}

/** By the `clientInfo.name` of each. Others, such as opencode, give the name that players know. */
const APPS = new Map([
  ["claude-ai", "Claude Desktop"],
  ["claude-code", "Claude Code"],
  ["codex-mcp-client", "Codex"],
  ["cursor-vscode", "Cursor"],
  ["gemini-cli-mcp-client", "Gemini CLI"],
  ["Visual Studio Code", "VS Code"],
  ["Visual Studio Code - Insiders", "VS Code Insiders"],
]);

/** The title under which set-up lists the app that introduced itself so. */
export function appTitle(introduced: string): string {
  return APPS.get(introduced) ?? introduced;
}

export function agentTitle(name: string): string {
  return name === "ai" ? "AI" : name === "mind" ? "Companion" : `Agent ${name}`;
}
