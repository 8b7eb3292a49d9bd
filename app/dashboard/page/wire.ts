/** What the page and its host say to each other. Types only: it is never served. */

export interface Pass {
  name: string;
  secret: string;
}

export type Question =
  | { type: "redeem"; ticket: string }
  | { type: "prove"; name: string; challenge: string }
  | { type: "join"; name: string; secret: string }
  | { type: "call"; name: string; args: unknown; game?: string };

export interface Answer<T = unknown> {
  value?: T;
  error?: { code: string; message: string };
}

export interface Point {
  x: number;
  y: number;
  z?: number;
}

export interface Vital {
  name: string;
  value: number;
  max?: number;
}

/** The little of a game's state that is drawn. */
export interface Scene {
  vitals: Vital[];
  inventory: { item: string; count: number }[];
  companion?: Point;
  human?: Point;
  entities: { type: string; position: Point }[];
}

export interface Scan {
  view: "side" | "top";
  left: number;
  top: number;
  rows: string[][];
}

export type Kind = "player" | "rule" | "agent" | "game";

export interface OpenOrder {
  id: string;
  kind: Kind;
  who: string;
  action: string;
  parameters: string;
  status: string;
}

export interface GameSummary {
  name: string;
  link: string;
  status: "ready" | "frozen" | "gone";
  stale: boolean;
  health?: Vital;
  attention?: { id: string; summary: string; count: number };
}

export interface ShownGame extends GameSummary {
  isDemo: boolean;
  /** Those of its actions that the page has a use for. */
  can: string[];
  scene: Scene;
  orders: OpenOrder[];
  moreOrders: number;
  busy: boolean;
  leasedTo?: string;
}

/** One line of the timeline. */
export interface Entry {
  key: string;
  time: number;
  game?: string;
  kind: Kind;
  who: string;
  what: string;
  detail?: string;
  tone?: "bad" | "speech";
}

export interface Cursors {
  events: number;
  journal: number;
}

export interface Look {
  games: GameSummary[];
  shown?: ShownGame;
  heldBy: string[];
  demoRunning: boolean;
  entries: Entry[];
  cursors: Cursors;
}

/** What set-up would do to one AI client's file. */
export interface ClientChange {
  title: string;
  path: string;
  action: "add" | "update" | "enable" | "remove" | "none" | "skip";
  entry?: unknown;
  problem?: string;
}

export interface World {
  name: string;
  path: string;
}

export interface Installation {
  changes: string[];
  /** Settings that the player must make. */
  byHand?: string;
}

/** A command or an action that a rule can run. */
export interface Choice {
  name: string;
  description: string;
  parameters: { name: string; isText: boolean; required: boolean; description?: string }[];
}

export interface Home {
  path: string;
  plugins: { name: string; description: string }[];
}

export type Problems = Record<"config" | "rules" | "plugins" | "games", string[]>;

export interface Definition extends Record<string, unknown> {
  name?: string;
  condition?: string;
  action?: string;
  parameters?: Record<string, unknown> | string;
  steps?: { action: string }[];
  enabled?: boolean;
}

export interface ListedRule {
  id: string;
  file?: string;
  agent?: string;
  game?: string;
  definition: Definition;
  status: string;
  why: string;
  values?: Record<string, unknown>;
  fired?: number;
  seconds_ago?: number;
  last_error?: string;
}

export interface RuleList {
  total: number;
  files: string[];
  problems: string[];
  rules: ListedRule[];
}

export type Verdict =
  | { ok: true; game?: string; holds?: unknown; values?: Record<string, unknown> }
  | { ok: false; path: (string | number)[]; message: string };
