/** Who may connect as whom: the `agents` and `turns` of config.jsonc. */
import { z } from "zod";
import {
  ALL_RIGHTS,
  Caller,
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
    token: z.string().regex(/^\S{16,}$/, "must be 16 or more characters with no spaces"),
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
  game?: string;
}

export class Roster {
  #agents?: Map<string, Agents[string]>;

  constructor(agents: Agents | undefined) {
    this.#agents = agents && new Map(Object.entries(agents));
  }

  get names(): string[] {
    return [...this.#agents?.keys() ?? [ONLY_AGENT]];
  }

  /** Undefined for an agent that the player has removed. */
  rightsOf(name: string): Rights | undefined {
    if (!this.#agents) return name === ONLY_AGENT ? ALL_RIGHTS : undefined;
    const agent = this.#agents.get(name);
    if (!agent) return undefined;
    const { role, permissions = ROLES[role], games, commands, state } = agent;
    return { permissions, games, commands, state };
  }

  roleOf(name: string): string {
    return this.#agents?.get(name)?.role ?? "god";
  }

  /** The agent that a bearer token stands for. The host's stands for the only agent, if so. */
  holderOf(token: string, hostToken?: string): string | undefined {
    if (!this.#agents) return hostToken && sameToken(token, hostToken) ? ONLY_AGENT : undefined;
    return this.names.find((name) => sameToken(token, this.#agents!.get(name)!.token));
  }

  callerFor({ player, agent, token, readOnly, game }: Claim): Caller {
    const caller = player ? Caller.player() : this.#agentFor(agent, token, readOnly);
    caller.game = game;
    return caller;
  }

  #agentFor(agent?: string, token?: string, readOnly?: boolean): Caller {
    const name = agent ?? (this.#agents ? this.holderOf(token ?? "") : ONLY_AGENT);
    const rights = name === undefined ? undefined : this.rightsOf(name);
    if (name === undefined || !rights) {
      const choice = `Choose one with --agent NAME or TAGALONG_TOKEN: ${this.names.join(", ")}.`;
      const cause = name === undefined
        ? "config.jsonc names agents."
        : `No agent is named ${quote(name)}.`;
      throw new TagalongError("forbidden", `${cause} ${choice}`);
    }
    const permissions = rights.permissions.filter((it) => !readOnly || HARMLESS.includes(it));
    return Caller.agent(name, { ...rights, permissions });
  }
}
