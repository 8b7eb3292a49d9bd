import { z } from "zod";
import type { Caller } from "../access/caller.ts";
import { TagalongError } from "../../lib/errors.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";

/** What a stop leaves behind: the rules that it covers do not fire until it is lifted. */
export interface Hold {
  /** The agent that stopped; absent for the player. */
  agent?: string;
  /** False for an agent that may stop only what is its own. */
  everyone: boolean;
}

const STORED = z.object({
  format: z.literal(1),
  holds: z.array(z.object({ agent: z.string().optional(), everyone: z.boolean() })),
});

export class Holds {
  readonly changed: Listeners = new Listeners();
  /** Why the last change, which is in force, could not be stored. */
  unsaved?: string;
  #store: Store;
  #holds: Hold[];

  constructor(store: Store) {
    this.#store = store;
    const { data } = STORED.safeParse(store.read("holds") ?? { format: 1, holds: [] });
    if (!data) {
      throw new TagalongError(
        "storage",
        "state/holds.json is not of format 1. Repair or delete it.",
      );
    }
    this.#holds = data.holds;
  }

  get all(): readonly Hold[] {
    return this.#holds;
  }

  /** The hold, if any, on the rules of an agent, or on the player's rules. */
  on(agent: string | undefined): Hold | undefined {
    return this.#holds.find((hold) => hold.everyone || hold.agent === agent);
  }

  place(caller: Caller): void {
    const others = this.#holds.filter(({ agent }) => agent !== caller.agent);
    this.#replace([...others, { agent: caller.agent, everyone: caller.may("moderate") }]);
  }

  /** The player lifts every hold, an agent only its own. */
  lift({ agent }: Caller): void {
    this.#replace(agent === undefined ? [] : this.#holds.filter((hold) => hold.agent !== agent));
  }

  #replace(holds: Hold[]): void {
    // In force first: a stop must work on a full disk too.
    this.#holds = holds;
    this.changed.tell();
    try {
      this.#store.write("holds", { format: 1, holds });
      this.unsaved = undefined;
    } catch (error) {
      this.unsaved = TagalongError.from(error).message;
    }
  }
}
