/** What the page and its host say to each other. Types only: it is never served. */

export interface Pass {
  name: string;
  secret: string;
}

export type Question =
  | { type: "redeem"; ticket: string }
  | { type: "prove"; name: string; challenge: string }
  | { type: "join"; name: string; secret: string }
  | { type: "call"; name: string; args: unknown; game?: string }
  | { type: "cancel"; id: number };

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
  isDead: boolean;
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
  doing: string;
  details: string;
  status: string;
}

export interface GameSummary {
  name: string;
  title: string;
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
  problems: readonly string[];
}

/** One line of the timeline, or with the tone "speech", of the conversation. */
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
  /** The open orders that the timeline has told of, each by its first id. */
  orders: string[];
}

export interface Look {
  games: GameSummary[];
  shown?: ShownGame;
  /** Whether the player's Stop is in force. */
  stopped: boolean;
  /** The agents whose rules are on hold. */
  heldRules: string[];
  /** The AIs that are connected. */
  listeners: { title: string; lastCallAt?: number }[];
  /** The title of the last game that left, while none is running. */
  closed?: string;
  demoRunning: boolean;
  entries: Entry[];
  cursors: Cursors;
}

/** What set-up would do to one AI client's file. */
export interface ClientChange {
  title: string;
  path: string;
  action: "add" | "update" | "enable" | "remove" | "none" | "skip";
  hasEntry: boolean;
  entry?: unknown;
  problem?: string;
}

/** One game on the Set up view: a known one, an entry of the config, or one that is running. */
export interface GameRow {
  title: string;
  /** Its name among the known games. */
  known?: string;
  /** Its name in the config. */
  entry?: string;
  /** "closed" is set up but not running, and "new" was never set up. */
  status: "ready" | "frozen" | "closed" | "new";
  problems: readonly string[];
  connect?: { first: string; hint: string; notFound?: string };
  installer?: { target: "world" | "game"; folders: ModFolder[] };
}

export interface GameList {
  rows: GameRow[];
  /** Why games are not connected. */
  absent: string[];
  /** Why mods that are trying to connect cannot. */
  refused: string[];
}

export interface ModFolder {
  name: string;
  path: string;
  mod: "absent" | "outdated" | "current";
  /** What keeps an installed mod from working. */
  obstacles: string[];
}

export interface InstallSteps {
  changes: string[];
  notes: string[];
  /** Whether the mod will not work until the player has done as the notes say. */
  isBlocked: boolean;
}

/** A command or an action that a rule can run. */
export interface Choice {
  name: string;
  title: string;
  description: string;
  /** Further words by which a search finds it. */
  keywords?: string;
  parameters: Parameter[];
}

export interface Parameter {
  name: string;
  isText: boolean;
  required: boolean;
  description?: string;
  /** The values to offer. */
  options?: string[];
}

/** A part of a condition that a player can choose. Its code is `before`, the blank, `after`. */
export interface Clause {
  label: string;
  /** For a sentence, where the label has more than that needs. */
  short?: string;
  before: string;
  blank?: "number" | "item" | "text";
  after?: string;
  /** What the blank holds at first. */
  initial?: string;
  unit?: string;
}

export interface Vocabulary {
  clauses: Clause[];
  /** Those that are carried come first. */
  items: string[];
}

export interface PluginList {
  folder: string;
  plugins: { name: string; description: string }[];
}

export type Problems = Record<"config" | "rules" | "plugins" | "games" | "mind", string[]>;

export interface Definition extends Record<string, unknown> {
  name?: string;
  game?: string;
  condition?: string;
  action?: string;
  parameters?: Record<string, unknown> | string;
  steps?: { action: string; parameters?: unknown }[];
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
  warnings?: string[];
}

export interface RuleList {
  total: number;
  starter_installed: boolean;
  problems: string[];
  rules: ListedRule[];
}

export type Verdict =
  | {
    ok: true;
    warnings?: string[];
    game?: string;
    holds?: unknown;
    values?: Record<string, unknown>;
  }
  | { ok: false; path: (string | number)[]; message: string };
