import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import { Caller, NO_RIGHTS } from "../access/caller.ts";

const OWNER = z.object({
  action: z.string(),
  kind: z.enum(["player", "rule", "agent"]),
  name: z.string(),
  agent: z.string().optional(),
  ruleId: z.string().optional(),
});

const MAX_GAMES = 200;

/** Who placed each game's standing order. The order outlives a host, so this must too. */
export class StandingOwners {
  #file: StoredFile<{ games: Record<string, z.output<typeof OWNER>> }>;

  constructor(store: Store) {
    const shape = z.object({ games: z.record(z.string(), OWNER).default({}) });
    this.#file = new StoredFile(store, "standing", { shape, isCache: true });
  }

  note(identity: string, action: string, { kind, name, agent, ruleId }: Caller): void {
    const { [identity]: before, ...others } = this.#file.value.games;
    const owner = { action, kind, name, agent, ruleId };
    if (isDeepStrictEqual(before, owner)) return;
    const games = [...Object.entries(others).slice(1 - MAX_GAMES), [identity, owner]];
    this.#file.keep({ games: Object.fromEntries(games) });
  }

  /** The caller that a running order of an earlier host belongs to. */
  of(identity: string, action: string): Caller {
    const owner = this.#file.value.games[identity];
    const unknown = { kind: "agent", name: "of an earlier host" } as const;
    return new Caller({ ...owner?.action === action ? owner : unknown, rights: NO_RIGHTS });
  }

  close(): void {
    this.#file.close();
  }
}
