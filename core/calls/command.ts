import { type CommandDefinition, type Context, z } from "../api.ts";
import type { Caller, Permission } from "../access/caller.ts";
import type { Fields } from "../../lib/json.ts";
import type { Progress } from "../orders/order.ts";
import { type Reader, zodReader } from "../../lib/validate.ts";

/** One thing that a script or a plugin did, or asserted. */
export interface Step {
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
  progress?(progress: Progress): void;
  log?(message: string): void;
  trace?(step: Step): void;
  /** Runs just before each change is sent; throws to withdraw it. Rules check their condition. */
  check?(): void;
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
  /** Sandboxed code cannot call it. */
  controlsBridge?: boolean;
  /** Its own code runs in the sandbox, which restricts whatever it calls. */
  sandboxed?: boolean;
  run(args: Fields, context: Context, call: Call): unknown;
}

export function toCommand(name: string, definition: CommandDefinition): Command {
  const { description, title = toTitle(name), readOnly = false, listed = true, run } = definition;
  const input = zodReader(z.object(definition.input ?? {}));
  const needs = readOnly ? undefined : "act";
  return { name, title, description, input, readOnly, listed, needs, run };
}

export function toTitle(name: string): string {
  return name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());
}
