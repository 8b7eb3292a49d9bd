import { z } from "zod";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";

/** What a mod says of itself when it connects. */
export interface Arrival {
  name: string;
  /** Tells this world from others of the same game, and stays the same when it is loaded again. */
  world?: string;
  /** Tells this run of the mod from any other. A new host hears the same one. */
  run?: string;
}

export interface Named {
  name: string;
  identity: string;
}

const RUN = z.object({
  run: z.string(),
  baseName: z.string(),
  name: z.string(),
  identity: z.string(),
  /** Whether the next run without a world id may be this game, started again. */
  mayRestart: z.boolean(),
  /** Whether it was still there when its host last looked. */
  connected: z.boolean(),
});

type Run = z.output<typeof RUN>;

const MAX_RUNS = 200;

/** Decides which game a mod is, so that nothing meant for one world reaches another. */
export class Identities {
  #file: StoredFile<{ runs: Run[] }>;

  constructor(store: Store) {
    const shape = z.object({ runs: z.array(RUN).default([]) });
    this.#file = new StoredFile(store, "games", { shape, isCache: true });
  }

  /** The identities of the games that are connected, or were when an earlier host ended. */
  get connected(): string[] {
    return this.#runs.filter(({ connected }) => connected).map(({ identity }) => identity);
  }

  ofRun(run: string): string | undefined {
    return this.#runs.find((it) => it.run === run)?.identity;
  }

  /** A second game of one name is numbered, `farm-2`, and keeps its name under the next host. */
  admit({ name: baseName, world, run }: Arrival, present: Named[]): Named {
    const isFree = (identity: string): boolean => present.every((it) => it.identity !== identity);
    const own = this.#runs.find((it) => it.run === run && it.baseName === baseName);
    const absent = this.#runs.filter((it) =>
      it.baseName === baseName && it.mayRestart && isFree(it.identity)
    );
    // Of several that are absent, there is no telling which has come back.
    const former = own ?? (world === undefined && absent.length === 1 ? absent[0] : undefined);
    const name = freeName(baseName, former?.name, present);
    const isNew = run === undefined || this.#runs.every(({ identity }) => identity !== name);
    const likely = worldIdentity(baseName, world) ?? former?.identity ?? (isNew ? name : undefined);
    const identity = likely !== undefined && isFree(likely) ? likely : `${name}#${run}`;
    if (run === undefined) return { name, identity };

    const mayRestart = world === undefined;
    const outdated = own || !mayRestart ? [] : absent;
    const others = this.#runs.filter((it) => it !== own)
      .map((it) => outdated.includes(it) ? { ...it, mayRestart: false } : it)
      .map((it) => it.identity === identity ? { ...it, mayRestart: false, connected: false } : it);
    this.#save([...others, { run, baseName, name, identity, mayRestart, connected: true }]);
    return { name, identity };
  }

  /** Notes that games have gone, so that no later host waits for them. */
  left(identities: string[]): void {
    const hasLeft = (it: Run): boolean => it.connected && identities.includes(it.identity);
    if (!this.#runs.some(hasLeft)) return;
    this.#save(this.#runs.map((it) => hasLeft(it) ? { ...it, connected: false } : it));
  }

  /** Forgets a run that was taken for a game which has since turned up itself. */
  forget(run: string): void {
    this.#save(this.#runs.filter((it) => it.run !== run));
  }

  close(): void {
    this.#file.close();
  }

  get #runs(): Run[] {
    return this.#file.value.runs;
  }

  #save(runs: Run[]): void {
    this.#file.keep({ runs: runs.slice(-MAX_RUNS) });
  }
}

export function worldIdentity(baseName: string, world: string | undefined): string | undefined {
  return world === undefined ? undefined : `${baseName}/${world}`;
}

function freeName(baseName: string, wished: string | undefined, present: Named[]): string {
  let name = wished ?? baseName;
  for (let n = 1; present.some((it) => it.name === name); n++) {
    name = n === 1 ? baseName : `${baseName}-${n}`;
  }
  return name;
}
