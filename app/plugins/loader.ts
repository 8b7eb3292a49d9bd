/** Runs the top level of plugins, with no grant, to learn what they import and declare. */
import { onAbort, within } from "../../lib/async.ts";
import { Folder } from "./folder.ts";
import type { Plugin } from "./plugin.ts";
import { Sandbox } from "./sandbox/sandbox.ts";

/** A plugin that loads for longer keeps its process to itself, and the rest go on in a new one. */
const TURN_MS = 1000;

/** Gives a plugin its `description` or its `problem`, in a process of its own. */
export async function loadAlone(plugin: Plugin, home: string, signal: AbortSignal): Promise<void> {
  let sandbox: Sandbox | undefined;
  await describe(plugin, { home, signal, open: () => sandbox = new Sandbox() });
  sandbox?.kill();
  await sandbox?.exited;
}

/**
 * Loads plugins one after another in one process, since starting a process takes as long as
 * loading a hundred. One that fails there after others is tried again alone, so that it is never
 * blamed for what they did.
 */
export class Loader {
  #home: string;
  #shared?: Sandbox;
  #lastTurn: Promise<void> = Promise.resolve();
  #waiting = 0;
  #running = new Set<Sandbox>();

  constructor(home: string) {
    this.#home = home;
  }

  /** Resolves once the plugin has its `description` or its `problem`. */
  load(plugin: Plugin, signal: AbortSignal): Promise<void> {
    const begun = Promise.withResolvers<void>();
    const loaded = this.#lastTurn.then(() => this.#loadShared(plugin, signal, begun.resolve));
    this.#waiting++;
    // A turn does not count the start of a process, which is slow on a busy computer.
    this.#lastTurn = Promise.race([begun.promise, loaded]).then(async () => {
      const wasQuick = await within(TURN_MS, loaded.then(() => true));
      if (--this.#waiting === 0 || !wasQuick) this.#shared?.retire();
    });
    return loaded;
  }

  /** Resolves once its processes have gone. Abort the loads first. */
  async close(): Promise<void> {
    await Promise.all([this.#lastTurn, ...[...this.#running].map(({ exited }) => exited)]);
  }

  async #loadShared(plugin: Plugin, signal: AbortSignal, onRead: () => void): Promise<void> {
    const used = this.#shared?.retired ? undefined : this.#shared;
    const open = (): Sandbox => used ?? this.#startShared();
    await describe(plugin, { home: this.#home, signal, open, onRead });
    if (used && plugin.problem) await loadAlone(plugin, this.#home, signal);
  }

  #startShared(): Sandbox {
    const sandbox = this.#shared = new Sandbox();
    this.#running.add(sandbox);
    sandbox.exited.then(() => this.#running.delete(sandbox));
    return sandbox;
  }
}

interface Attempt {
  home: string;
  signal: AbortSignal;
  /** The sandbox to load in. It is not asked for if the file cannot be read. */
  open(): Sandbox;
  onRead?(): void;
}

async function describe(plugin: Plugin, { home, signal, open, onRead }: Attempt): Promise<void> {
  let sandbox: Sandbox | undefined;
  const detach = onAbort(signal, () => sandbox?.kill());
  try {
    signal.throwIfAborted();
    const { problem } = plugin.files.get(plugin.path) ?? { problem: "it cannot be read." };
    if (problem) throw new Error(problem);
    // A new snapshot, since a helper may have changed while the plugin waited for its turn.
    const folder = new Folder(home);
    sandbox = open();
    plugin.description = await sandbox.load(plugin.path, (path) => {
      onRead?.();
      return plugin.import(folder, path);
    });
    plugin.problem = undefined;
  } catch (thrown) {
    plugin.problem = plugin.explain(thrown);
  } finally {
    detach();
  }
}
