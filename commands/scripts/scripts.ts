import type { Call } from "../../core/calls/command.ts";
import type { Fields } from "../../lib/json.ts";

export interface Script {
  /** The body of an async function. */
  code: string;
  args: Fields;
  /** In seconds. */
  timeout: number;
}

/** A script, with what it needs to become a command. */
export interface Draft {
  name: string;
  description: string;
  code: string;
  /** The type of each parameter: "number", or "number?" for one that may be left out. */
  input?: Record<string, string>;
  read_only?: boolean;
}

/** Runs and saves scripts. */
export interface Scripts {
  /** Resolves when the first tool list may be given out. */
  readonly ready: Promise<unknown>;
  /** Runs a script in a sandbox of its own, with the rights of `call`. */
  run(script: Script, call: Call): Promise<unknown>;
  /** Returns the name of the file that it wrote. */
  save(draft: Draft, signal: AbortSignal): Promise<string>;
  /** The path of the folder for plugins, which it makes if it is missing. */
  ensureFolder(): string;
}
