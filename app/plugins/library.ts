import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";
import { Cache } from "./cache.ts";
import { Folder, label, NAME, NAME_RULE, nameOf } from "./folder.ts";
import { Loader } from "./loader.ts";
import { Plugin } from "./plugin.ts";
import type { Description } from "./sandbox/messages.ts";

/** While many load, listeners hear of them together, since each change makes clients list tools. */
const GATHER_MS = 250;

/** The plugins that are in the folder now, each loaded once for each content. */
export class Library {
  readonly changed: Listeners = new Listeners();
  /** About files that are not plugins at all. */
  problems: string[] = [];
  #home: string;
  #cache: Cache;
  #loader: Loader;
  #plugins = new Map<string, Plugin>();
  #loads = new Map<Plugin, AbortController>();
  #gathering?: ReturnType<typeof setTimeout>;

  constructor(home: string, store: Store) {
    this.#home = home;
    this.#cache = new Cache(store);
    this.#loader = new Loader(home);
    const folder = new Folder(home);
    this.#plugins = new Map(this.#cache.read(folder).map((plugin) => [plugin.path, plugin]));
    this.scan(folder);
  }

  get all(): Plugin[] {
    return [...this.#plugins.values()];
  }

  /** Resolves once those that are loading now have loaded or failed. */
  async settled(): Promise<void> {
    await Promise.all([...this.#loads.keys()].map(({ loading }) => loading));
  }

  /** Takes a plugin that was loaded elsewhere, without waiting for a scan to find its file. */
  adopt(plugin: Plugin): void {
    this.#plugins.set(plugin.path, plugin);
    this.#cache.write(this.all);
    this.#tell();
  }

  redeclare(plugin: Plugin, description: Description): void {
    plugin.description = description;
    this.#cache.write(this.all);
    this.#tell();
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
    this.#tell();
  }

  async close(): Promise<void> {
    for (const load of this.#loads.values()) load.abort();
    await Promise.all([this.settled(), this.#loader.close()]);
    clearTimeout(this.#gathering);
    this.#cache.close();
  }

  #tell(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    this.changed.tell();
  }

  #load(path: string, folder: Folder): Plugin {
    const plugin = new Plugin(path, [[path, folder.read(path)]]);
    const load = new AbortController();
    this.#loads.set(plugin, load);
    plugin.loading = this.#loader.load(plugin, load.signal).then(() => {
      plugin.loading = undefined;
      this.#loads.delete(plugin);
      if (!this.#loads.size) this.#cache.write(this.all);
      if (load.signal.aborted) return;
      if (this.#loads.size) this.#gathering ??= setTimeout(() => this.#tell(), GATHER_MS);
      else this.#tell();
    });
    return plugin;
  }
}
