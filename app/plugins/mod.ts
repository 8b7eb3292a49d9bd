import type { Core } from "../../core/core.ts";
import type { Config } from "../config.ts";

/** The player's own commands. */
export class Plugins {
  /** Resolves when the first tool list may be given out. */
  readonly ready: Promise<void> = Promise.resolve();
  readonly problems: string[] = [];

  constructor(readonly core: Core, readonly home: string, readonly config: () => Config) {}

  /** Called after any change to `commands/` or config.jsonc. */
  reload(): void {}

  async close(): Promise<void> {}
}
