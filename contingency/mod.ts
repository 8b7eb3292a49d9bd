import type { Rights } from "../core/caller.ts";
import type { Core } from "../core/core.ts";

export interface RulesOptions {
  /** The player's rule files. */
  folder: string;
  /** An agent's present rights; undefined once the player has removed it. */
  rightsOf(agent: string): Rights | undefined;
}

/** The rule engine. */
export class Rules {
  readonly problems: string[] = [];

  constructor(readonly core: Core, readonly options: RulesOptions) {}

  /** Called after any change to the player's rule files. */
  reload(): void {}

  close(): void {}
}
