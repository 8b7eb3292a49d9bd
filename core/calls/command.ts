import type { Context } from "../api.ts";
import type { Caller, Permission } from "../access/caller.ts";
import type { Fields } from "../../lib/json.ts";
import type { Progress } from "../orders/order.ts";
import type { Reader } from "../../lib/validate.ts";

/** One thing that a script or a plugin did, or asserted. */
export interface TraceEntry {
  kind: "step" | "assertion";
  name: string;
  args?: unknown;
  result?: unknown;
  error?: string;
  ms?: number;
}

/** The circumstances of a call, which everything that it calls inherits. */
export interface Call {
  caller: Caller;
  signal: AbortSignal;
  /** A game named for this call alone. */
  game?: string;
  /** `depth` says how far inside the call a report comes from. */
  progress?(progress: Progress, depth?: number): void;
  log?(message: string): void;
  trace?(entry: TraceEntry): void;
  /** Runs just before each change is sent; throws to withdraw it. Rules check their condition. */
  check?(): void;
  /** For a command that only waits: asks to be ended, rather than left running, at the reply. */
  whenReplyIsDue?(end: (why: string) => void): void;
  /** Set below a command that promised to change nothing. */
  readOnly?: boolean;
  /** Set below a plugin or a script. */
  sandboxed?: boolean;
  depth?: number;
}

/** A command as dispatch sees it, be it built in or a plugin. */
export interface Command {
  name: string;
  title: string;
  description: string;
  input: Reader<Fields>;
  readOnly: boolean;
  listed: boolean;
  /** What the caller must be allowed. "nothing" also opens it to agents with a list of commands. */
  needs?: Permission | "nothing" | "player";
  /** The actions that a game must have. An inner list is a choice. */
  requires?: (string | string[])[];
  /** Hands further parameters on to the game's action of the same name, which checks them. */
  passesOn?: boolean;
  /** Runs whatever it is told to: the keys of that name, and of its arguments. */
  relays?: { name: string; arguments: string };
  /** Does nothing but wait, so it need not go on after its reply. */
  onlyWaits?: boolean;
  /** Reads the bridge without regard to fog of war, so it is closed to a limited agent. */
  ignoresFog?: boolean;
  /** Sandboxed code cannot call it. */
  controlsBridge?: boolean;
  /** Its own code runs in the sandbox, which restricts whatever it calls. */
  sandboxed?: boolean;
  run(args: Fields, context: Context, call: Call): unknown;
}

export function toTitle(name: string): string {
  return name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}
