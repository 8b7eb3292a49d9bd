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

/** Lower goes first. A rule's rank is `RANK.rule` plus its place among all rules. */
export const RANK = { player: 0, rule: 1, agent: Number.MAX_SAFE_INTEGER } as const;

export interface Identity {
  kind: "player" | "rule" | "agent";
  /** The agent's or the rule's name. */
  name: string;
  /** The agent it is or acts for; absent for the player and the player's rules. */
  agent?: string;
  rights: Rights;
}

/** Who asks: one connection or one rule, with what belongs to it alone. */
export class Caller implements Identity {
  readonly kind: Identity["kind"];
  readonly name: string;
  readonly agent?: string;
  readonly rights: Rights;
  rank: number;
  /** The game it stays with, by name, once it has used one. */
  game?: string;
  /** The last event it has been told of. */
  cursor = 0;
  /** Set once its connection has closed. */
  left = false;

  constructor({ kind, name, agent, rights }: Identity) {
    this.kind = kind;
    this.name = name;
    this.agent = agent;
    this.rights = rights;
    this.rank = RANK[kind];
  }

  static player(): Caller {
    return new Caller({ kind: "player", name: "player", rights: ALL_RIGHTS });
  }

  static agent(name: string, rights: Rights = ALL_RIGHTS): Caller {
    return new Caller({ kind: "agent", name, agent: name, rights });
  }

  /** How the journal and messages name it. */
  get label(): string {
    return this.kind === "player" ? "the player" : `${this.kind} ${this.name}`;
  }

  /** Whether it may have what cannot be filtered: screenshots, raw reads, a game's own words. */
  get seesAll(): boolean {
    return this.rights.state === undefined;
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
