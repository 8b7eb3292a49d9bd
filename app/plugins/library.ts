import { availableParallelism } from "node:os";
import { within } from "../../lib/async.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";
import { readCache, writeCache } from "./cache.ts";
import { Folder, label, NAME, NAME_RULE, nameOf } from "./folder.ts";
import { Plugin } from "./plugin.ts";

/** After this long, a plugin that is still loading no longer holds up the next. */
const TURN_MS = 1000;

/** The plugins that are in the folder now, each described once for each content. */
export class Library {
  readonly changed: Listeners = new Listeners();
  /** About files that are not plugins at all. */
  problems: string[] = [];
  #home: string;
  #store: Store;
  #plugins = new Map<string, Plugin>();
  #loads = new Map<Plugin, AbortController>();
  /** Each is the end of one line of plugins that wait to be described. */
  #lanes: Promise<unknown>[] = [];

  constructor(home: string, store: Store) {
    this.#home = home;
    this.#store = store;
    const folder = new Folder(home);
    this.#plugins = new Map(readCache(store, folder).map((plugin) => [plugin.path, plugin]));
    this.scan(folder);
  }

  get all(): Plugin[] {
    return [...this.#plugins.values()];
  }

  /** Resolves once those that are loading now have loaded or failed. */
  async settled(): Promise<void> {
    await Promise.all([...this.#loads.keys()].map(({ loading }) => loading));
  }

  /** Takes a plugin that has been described already, ahead of the scan that finds its file. */
  adopt(plugin: Plugin): void {
    this.#plugins.set(plugin.path, plugin);
    this.scan();
    writeCache(this.#store, this.all);
  }

  scan(folder: Folder = new Folder(this.#home)): void {
    const paths = folder.commandFiles();
    const isNamed = (path: string): boolean => NAME.test(nameOf(path));
    const misnamed = paths.filter((path) => !isNamed(path));
    this.problems = [
      ...folder.problems,
      ...misnamed.map((path) => `${label(path)}: rename the file. ${NAME_RULE}`),
    ];
    this.#plugins = new Map(
      paths.filter(isNamed).map((path) => {
        const known = this.#plugins.get(path);
        return [path, known?.isCurrent(folder) ? known : this.#load(path, folder)];
      }),
    );
    for (const [plugin, load] of this.#loads) {
      if (this.#plugins.get(plugin.path) !== plugin) load.abort();
    }
    this.changed.tell();
  }

  async close(): Promise<void> {
    for (const load of this.#loads.values()) load.abort();
    await this.settled();
  }

  #load(path: string, folder: Folder): Plugin {
    const plugin = new Plugin(path, [[path, folder.read(path)]]);
    const load = new AbortController();
    const turn = this.#lanes.length < Math.min(4, availableParallelism())
      ? Promise.resolve()
      : this.#lanes.shift()!;
    const loading = turn.then(() => plugin.describe(this.#home, load.signal)).then(() => {
      plugin.loading = undefined;
      this.#loads.delete(plugin);
      if (!this.#loads.size) writeCache(this.#store, this.all);
      if (!load.signal.aborted) this.changed.tell();
    });
    plugin.loading = loading;
    this.#lanes.push(turn.then(() => within(TURN_MS, loading)));
    this.#loads.set(plugin, load);
    return plugin;
  }
}
