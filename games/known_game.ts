import type { BuiltIn } from "../commands/bridge.ts";
import type { Fields } from "../lib/json.ts";
import type { Machine } from "../lib/machine.ts";

/** What Tagalong ships for one game, beyond the link that speaks to it. */
export interface KnownGame {
  /** The name under which it connects. */
  name: string;
  title: string;
  /** What else `install-mod` takes for it, in lower case. */
  otherNames?: string[];
  /** Each is offered only in a game that has the actions that it `requires`. */
  commands?: Record<string, BuiltIn>;
  /** The text of a rule file that keeps the companion alive in this game. */
  starterRules?(): Promise<string>;
  /** For a game whose mod we ship. */
  installer?(): Promise<Installer>;
  /** For a game whose mod listens: how the dashboard helps to find it. */
  connect?: ConnectForm;
  /** What MCP clients are offered while config.jsonc has an entry of the link in `connect`. */
  extras?(): Promise<Extras>;
}

export interface ConnectForm {
  link: string;
  /** What the player must do first. */
  first: string;
  /** Plain words for when nothing answers. The link's own error is then shown as the details. */
  notFound?: string;
  /** What the player can type if the game is not found without it, and the setting for that. */
  hint: string;
  setting: string;
  /** Whether a game that the link has found is this one, where a link serves many. */
  recognizes?(actions: string[]): boolean;
}

/** Runs one of a game's actions with the client's own rights, and throws if it fails. */
export type Ask = (action: string, parameters?: Fields) => Promise<Fields>;

/** A game's own MCP resources and prompts. */
export interface Extras {
  /** Those that can be listed. A `uri` with braces in it is a template. */
  resources(ask: Ask): Resource[] | Promise<Resource[]>;
  /** Undefined if the address is none of this game's. */
  read(uri: string, ask: Ask): Promise<ResourceContent | undefined>;
  prompts?: Prompt[];
}

export interface Resource {
  uri: string;
  name: string;
  description?: string;
  mimeType?: string;
}

export type ResourceContent = { mimeType?: string } & ({ text: string } | { blob: string });

export interface Prompt {
  name: string;
  title: string;
  description: string;
  arguments?: { name: string; description: string; required?: boolean }[];
  text(args: Record<string, string>): string;
}

/** Puts a mod into a folder of the game's, such as a world. */
export interface Installer {
  /** What players call such a folder. It is also the flag of `install-mod`: `--world`. */
  target: "world" | "game";
  /** The folders on this machine. */
  find(machine: Machine): InstallTarget[];
  /** What installing takes. Nothing is written until the plan is applied. */
  plan(folder: string, options: InstallOptions): InstallPlan;
}

export interface InstallTarget {
  /** As the game shows it. */
  name: string;
  path: string;
  mod: "absent" | "outdated" | "current";
}

export interface InstallOptions {
  /** The port that Tagalong listens on. */
  port: number;
  /** Takes the mod out instead. */
  remove?: boolean;
  /** The settings file, for a server that is started with one of its own. */
  config?: string;
}

export interface InstallPlan {
  /** What `apply` will do, a line each. Empty when there is nothing to do. */
  changes: string[];
  /** What the player must know or do besides, in words that need no terminal. */
  notes: string[];
  /** Those of the notes that keep the mod from working until the player has dealt with them. */
  obstacles?: string[];
  /** Makes the changes, and returns the paths of the backups. */
  apply(): string[];
}
