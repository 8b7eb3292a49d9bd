import { onAbort } from "../../lib/async.ts";
import type { Caller } from "../../core/access/caller.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import type { Watch } from "../../core/games/link.ts";
import { keepBusy } from "../busy.ts";
import type { DialContext } from "../dial.ts";
import { ACTIONS } from "./actions.ts";
import { choose } from "./choose.ts";
import { UnityLink } from "./link.ts";
import { GameProcess } from "./process.ts";
import { hostOf, leastWaitSeconds, portsOf, type Settings } from "./settings.ts";
import { type Runtime, scan, type Target } from "./targets.ts";

const WATCHES: Record<string, Watch> = {
  runtime: { action: "get_runtime_summary" },
  scenes: { action: "list_scenes" },
  // This one walks every object in the game, hence the slower pace.
  texts: { action: "list_text_elements", parameters: { include_inactive: false }, every: 2 },
};

/** Decides which process is the game of one entry in config.jsonc, for as long as it stands. */
export class Finder {
  readonly settings: Settings;
  #context: DialContext<Settings>;
  #games = new Map<number, Promise<Game>>();
  /** The run that was last the entry's game, and when it ended. */
  #last?: { runtime: Runtime; endedAt: number };

  constructor(context: DialContext<Settings>) {
    this.#context = context;
    this.settings = context.settings;
  }

  /** Connects the entry's game, and resolves once it has gone. */
  async connect(): Promise<void> {
    const product = this.settings.product ?? this.#last?.runtime.product_name;
    const targets = await scan(hostOf(this.settings), portsOf(this.settings));
    const { port, runtime } = choose(targets, { ...this.settings, product }, this.#isNew);
    const { process } = (await this.#add(this.#context.name, port, runtime)).link as UnityLink;
    await new Promise<void>((resolve) => onAbort(process.ended, resolve));
    this.#last = { runtime, endedAt: performance.now() };
  }

  /** The game of a process, which is connected under a name of its own if it is not yet. */
  async gameAt({ port, runtime }: Target, caller: Caller): Promise<Game> {
    const known = await this.#games.get(runtime!.process_id);
    const name = known?.name ?? `${this.#context.name}-${runtime!.process_id}`;
    if (!caller.seesGame(name)) {
      throw new TagalongError("forbidden", `${name} is not among the games of ${caller.label}.`);
    }
    return await (this.#games.get(runtime!.process_id) ?? this.#add(name, port, runtime!));
  }

  /** A restarted game takes over the name. A second copy that ran all along is another game. */
  #isNew = ({ process_id, time_since_startup }: Runtime): boolean => {
    if (!this.#last || this.#last.runtime.process_id === process_id) return true;
    return time_since_startup <= (performance.now() - this.#last.endedAt) / 1000 + 1;
  };

  #add(name: string, port: number, { process_id: pid }: Runtime): Promise<Game> {
    const address = { hostname: hostOf(this.settings), port };
    const added = GameProcess.attach(address, pid, leastWaitSeconds()).then((process) => {
      const { signal, add } = this.#context;
      const detach = onAbort(signal, () => process.end("Tagalong disconnected it"));
      process.ended.throwIfAborted();
      const game = add({
        name,
        link: new UnityLink(process, this.settings),
        actions: ACTIONS,
        watches: WATCHES,
      });
      process.froze.add((thawed) => {
        game.setFrozen(true);
        keepBusy(game, thawed.then(() => game.setFrozen(false)));
      });
      onAbort(process.ended, () => {
        detach();
        this.#games.delete(pid);
        game.leave(process.ended.reason.message);
      });
      return game;
    });
    this.#games.set(pid, added);
    added.catch(() => this.#games.delete(pid));
    return added;
  }
}
