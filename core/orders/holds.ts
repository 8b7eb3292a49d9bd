import { z } from "zod";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";

const names = z.array(z.string()).default([]);

const HOLDS = z.object({
  /** Whether the player has stopped every game. */
  stopped: z.boolean().default(false),
  /** The games of which the opposite is true, by identity, after a stop or resume from within. */
  except: names,
  /** The agents that have held their own rules. */
  agents: names,
});

type InGame = { readonly identity: string };

/** Format 1 let an agent hold everyone's rules. Now its hold covers only its own. */
function fromFormat1({ holds }: Fields): Fields {
  const agents = (holds as { agent?: string }[]).map(({ agent }) => agent);
  return { stopped: agents.includes(undefined), agents: agents.filter(Boolean) };
}

/** What a stop leaves behind. It lasts until a resume, through restarts too. */
export class Holds {
  readonly changed: Listeners = new Listeners();
  #file: StoredFile<z.output<typeof HOLDS>>;
  #dormant = false;

  constructor(store: Store) {
    this.#file = new StoredFile(store, "holds", { shape: HOLDS, migrations: [fromFormat1] });
    if (this.#file.unreadable) throw new TagalongError("storage", this.#file.unreadable);
  }

  /** Why the last change, which is in force, is not on disk yet. */
  get unsaved(): string | undefined {
    return this.#file.unsaved;
  }

  get agents(): readonly string[] {
    return this.#file.value.agents;
  }

  /** True while the host only serves someone who is looking. Nothing acts by itself then. */
  get dormant(): boolean {
    return this.#dormant;
  }

  set dormant(dormant: boolean) {
    if (dormant === this.#dormant) return;
    this.#dormant = dormant;
    this.changed.tell();
  }

  /** Whether the player's Stop is in force: in one game, or for games in general. */
  stopped(game?: InGame): boolean {
    const { stopped, except } = this.#file.value;
    return game && except.includes(game.identity) ? !stopped : stopped;
  }

  /** Whether an agent's rules, or with no agent the player's, may not fire. */
  onRules(agent: string | undefined, game?: InGame): boolean {
    return this.#dormant || this.stopped(game) || this.agents.includes(agent!);
  }

  /** The player's Stop or Resume, in one game or in all. Resume in all lifts agents' holds too. */
  setStopped(stopped: boolean, game?: InGame): void {
    const now = this.#file.value;
    if (!game) return this.#replace({ stopped, except: [], agents: stopped ? now.agents : [] });
    this.#replace({ ...now, except: listing(now.except, game.identity, stopped !== now.stopped) });
  }

  setHeld(agent: string, held: boolean): void {
    const now = this.#file.value;
    this.#replace({ ...now, agents: listing(now.agents, agent, held) });
  }

  close(): void {
    this.#file.close();
  }

  #replace(holds: z.output<typeof HOLDS>): void {
    // In force first: a stop must work on a full disk too.
    this.#file.keep(holds);
    this.changed.tell();
  }
}

function listing(list: string[], name: string, isListed: boolean): string[] {
  return [...list.filter((it) => it !== name), ...isListed ? [name] : []];
}
