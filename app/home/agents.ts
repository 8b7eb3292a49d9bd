/** Who may connect as whom: the `agents` and `turns` of config.jsonc. */
import { z } from "zod";
import {
  ALL_RIGHTS,
  Caller,
  type Choice,
  type Permission,
  PERMISSIONS,
  type Rights,
} from "../../core/access/caller.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { sameToken } from "./tokens.ts";

const ROLES = {
  god: PERMISSIONS,
  faction_player: ["act", "rules", "script", "message", "lease"],
  narrator: ["script", "message", "broadcast"],
  observer: ["script", "message"],
} satisfies Record<string, readonly Permission[]>;

/** What is left of any role under `--read-only`. */
const HARMLESS: readonly Permission[] = ROLES.narrator;

/** The agent that everyone is while config.jsonc names none. */
const ONLY_AGENT = "ai";

/** The built-in mind is an agent too, with every right unless the config gives it a role. */
const MIND = "mind";

const restriction = <T extends z.ZodType>(type: T): z.ZodOptional<T> =>
  type.optional().meta({ refusesNull: true });
const names = restriction(z.array(z.string().min(1)));

const statePath = z.string().regex(
  /^[^.[\]]+(\.[^.[\]]+)*$/,
  "must be a path such as human.position",
);

export const AGENTS = restriction(z.record(
  z.string().regex(/^[\w-]{1,32}$/),
  z.object({
    token: z.string().regex(/^\S{16,}$/, "must be 16 or more characters with no spaces").optional(),
    role: z.enum(Object.keys(ROLES) as (keyof typeof ROLES)[]),
    permissions: restriction(z.array(z.enum(PERMISSIONS))),
    games: names,
    commands: names,
    state: restriction(z.array(statePath)),
  }),
));

export const TURNS = z.object({
  order: z.array(z.string()).min(1),
  seconds: z.number().positive().max(86_400).default(120),
});

type Agents = NonNullable<z.output<typeof AGENTS>>;

export function checkAgents(
  { agents, turns }: { agents?: Agents; turns?: z.output<typeof TURNS> },
  context: z.RefinementCtx,
): void {
  const refuse = (message: string, ...path: PropertyKey[]): void =>
    context.addIssue({ code: "custom", message, path });
  const known = Object.keys(agents ?? {});
  if (agents && !known.length) refuse("name at least one agent, or remove this key.", "agents");
  if (known.includes("player")) refuse("this name is the player's own.", "agents", "player");
  const tokens = new Set<string>();
  for (const [name, { token }] of Object.entries(agents ?? {})) {
    if (!token) {
      // The mind runs inside the host, and never connects.
      if (name !== MIND) refuse("is missing.", "agents", name, "token");
      continue;
    }
    if (tokens.has(token)) refuse("another agent has this token.", "agents", name, "token");
    tokens.add(token);
  }
  for (const [i, name] of turns?.order.entries() ?? []) {
    if (known.includes(name)) continue;
    refuse(`no agent is named ${quote(name)}.${didYouMean(name, known)}`, "turns", "order", i);
  }
}

/** Whom a process that has the host's token connects as. */
export interface Claim {
  player?: boolean;
  /** An agent's name, or else its token. */
  agent?: string;
  token?: string;
  readOnly?: boolean;
  /** The game that it stayed with under an earlier host. */
  chosen?: Choice;
  /** For an MCP client: who it is, whichever host it is with. */
  client?: Caller["client"];
  /** Set for one short visit, which starts no rules by looking. */
  isBrief?: boolean;
}

export class Roster {
  #agents?: Map<string, Agents[string]>;

  configure(agents: Agents | undefined): void {
    this.#agents = agents && new Map(Object.entries(agents));
  }

  get names(): string[] {
    return [...this.#agents?.keys() ?? [ONLY_AGENT]];
  }

  /** Undefined for an agent that the player has removed. */
  rightsOf(name: string): Rights | undefined {
    const agent = this.#agents?.get(name);
    const isImplied = name === MIND || (!this.#agents && name === ONLY_AGENT);
    if (!agent) return isImplied ? ALL_RIGHTS : undefined;
    const { role, permissions = ROLES[role], games, commands, state } = agent;
    return { permissions, games, commands, state };
  }

  roleOf(name: string): string {
    return this.#agents?.get(name)?.role ?? "god";
  }

  /** The agent that a bearer token stands for. The host's stands for the only agent, if so. */
  holderOf(token: string, hostToken?: string): string | undefined {
    if (!this.#agents) return hostToken && sameToken(token, hostToken) ? ONLY_AGENT : undefined;
    return [...this.#agents].find(([, it]) => it.token && sameToken(token, it.token))?.[0];
  }

  /** The caller that a claim stands for under today's config, or an error that says why none. */
  callerFor({ player, agent, token, readOnly }: Claim): Caller {
    if (player) return Caller.player();
    const name = agent ?? (this.#agents || token ? this.holderOf(token ?? "") : ONLY_AGENT);
    if (name === undefined || !this.names.includes(name)) throw this.#refusal(name);
    const rights = this.rightsOf(name)!;
    const permissions = rights.permissions.filter((it) => !readOnly || HARMLESS.includes(it));
    return Caller.agent(name, { ...rights, permissions });
  }

  #refusal(name: string | undefined): TagalongError {
    const cause = name !== undefined
      ? `No agent is named ${quote(name)}.`
      : this.#agents
      ? "config.jsonc names agents."
      : "TAGALONG_TOKEN is set, but config.jsonc gives no agent that token.";
    const choice = this.#agents
      ? `Choose one with --agent NAME or TAGALONG_TOKEN: ${this.names.join(", ")}.`
      : 'Add the agent under "agents" there, or connect as none.';
    return new TagalongError("forbidden", `${cause} ${choice}`);
  }
}
