export const PERMISSIONS = [
  "act",
  "rules",
  "script",
  "save",
  "message",
  "broadcast",
  "lease",
  "moderate",
] as const;

export type Permission = typeof PERMISSIONS[number];

/** What a caller may do and see. An absent list means all of them. */
export interface Rights {
  permissions: readonly Permission[];
  games?: readonly string[];
  /** Names of commands and actions. */
  commands?: readonly string[];
  /** Paths into state. */
  state?: readonly string[];
}

export const ALL_RIGHTS: Rights = { permissions: PERMISSIONS };
export const NO_RIGHTS: Rights = { permissions: [] };

/** Lower goes first. A rule's rank is `RANK.rule` plus its place among all rules. */
export const RANK = { player: 0, rule: 1, agent: Number.MAX_SAFE_INTEGER } as const;

export interface CallerDescription {
  kind: "player" | "rule" | "agent";
  /** The agent's or the rule's name. */
  name: string;
  /** The agent it is or acts for; absent for the player and the player's rules. */
  agent?: string;
  /** For a rule: which one. */
  ruleId?: string;
  rights: Rights;
}

/** The game that a caller stays with. The identity is known once it has reached that game. */
export interface Choice {
  name: string;
  identity?: string;
}

/** Who asks: one connection or one rule, with what belongs to it alone. */
export class Caller implements CallerDescription {
  readonly kind: CallerDescription["kind"];
  readonly name: string;
  readonly agent?: string;
  readonly ruleId?: string;
  rights: Rights;
  rank: number;
  chosen?: Choice;
  /** For an MCP client: an id that outlasts a takeover, and the name that it gave. */
  client?: { id: string; title?: string };
  /** When its last call began or ended, by `Date.now`. */
  lastCallAt?: number;
  /** The last event it has been told of. */
  cursor = 0;
  /** Set once its connection has closed. */
  left = false;

  constructor({ kind, name, agent, ruleId, rights }: CallerDescription) {
    this.kind = kind;
    this.name = name;
    this.agent = agent;
    this.ruleId = ruleId;
    this.rights = rights;
    this.rank = RANK[kind];
  }

  static player(): Caller {
    return new Caller({ kind: "player", name: "player", rights: ALL_RIGHTS });
  }

  static agent(name: string, rights: Rights = ALL_RIGHTS): Caller {
    return new Caller({ kind: "agent", name, agent: name, rights });
  }

  /** The name of the game that it stays with, once it has used one. */
  get game(): string | undefined {
    return this.chosen?.name;
  }

  set game(name: string | undefined) {
    this.chosen = name === undefined ? undefined : { name };
  }

  /** How the journal and messages name it. */
  get label(): string {
    return this.kind === "player" ? "the player" : `${this.kind} ${this.name}`;
  }

  may(permission: Permission): boolean {
    return this.rights.permissions.includes(permission);
  }

  seesGame(name: string): boolean {
    return this.rights.games?.includes(name) ?? true;
  }

  seesCommand(name: string): boolean {
    return this.rights.commands?.includes(name) ?? true;
  }
}
