import type { Claim } from "../home/agents.ts";

/** The flags of every subcommand that acts as an agent. */
export const AGENT_FLAGS = {
  agent: { type: "string" },
  "read-only": { type: "boolean" },
} as const;

export function claimFrom(flags: { agent?: string; "read-only"?: boolean }): Claim {
  return {
    agent: flags.agent,
    token: Deno.env.get("TAGALONG_TOKEN"),
    readOnly: flags["read-only"],
  };
}
