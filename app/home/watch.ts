import { dirname, join, relative, sep } from "node:path";

/** Editors save in several steps; this is long enough for them to finish. */
const SETTLE_MS = 60;
const MAX_DEPTH = 8;

export interface Watched {
  /** The names of files or folders at the top of the home folder. */
  name: RegExp;
  changed(): void;
}

/** Tells of changes in the home folder once they have settled, those behind links included. */
export class HomeWatcher {
  #root: string;
  #watched: Watched[];
  #watcher: Deno.FsWatcher;
  #linkWatchers = new Map<Watched, Deno.FsWatcher[]>();
  #timers = new Map<Watched, ReturnType<typeof setTimeout>>();
  #closed = false;

  constructor(home: string, watched: Watched[]) {
    // Events carry resolved paths on some systems.
    this.#root = Deno.realPathSync(home);
    this.#watched = watched;
    this.#watcher = watch(this.#root, true, (path) => {
      const [top] = relative(this.#root, path).split(sep);
      for (const it of this.#watched) if (it.name.test(top)) this.#settle(it);
    });
    for (const it of watched) this.#followLinks(it);
  }

  close(): void {
    this.#closed = true;
    for (const watcher of [this.#watcher, ...this.#linkWatchers.values()].flat()) watcher.close();
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  #settle(watched: Watched): void {
    // A watcher still hands over what it had queued.
    if (this.#closed) return;
    clearTimeout(this.#timers.get(watched));
    const tell = (): void => {
      this.#followLinks(watched);
      watched.changed();
    };
    this.#timers.set(watched, setTimeout(tell, SETTLE_MS));
  }

  /** The system reports only what changes inside a folder, not what a link in it leads to. */
  #followLinks(watched: Watched): void {
    for (const watcher of this.#linkWatchers.get(watched) ?? []) watcher.close();
    const targets = new Set(linkTargets(this.#root, MAX_DEPTH, watched.name));
    const watchers = [...targets].map((target) => {
      // An editor replaces a file with another, so it is the file's folder that must be watched.
      const { isDirectory } = Deno.statSync(target);
      return watch(isDirectory ? target : dirname(target), isDirectory, (path) => {
        if (isDirectory || path === target) this.#settle(watched);
      });
    });
    this.#linkWatchers.set(watched, watchers);
  }
}

function watch(folder: string, recursive: boolean, tell: (path: string) => void): Deno.FsWatcher {
  const watcher = Deno.watchFs(folder, { recursive });
  (async () => {
    for await (const { kind, paths } of watcher) if (kind !== "access") paths.forEach(tell);
  })();
  return watcher;
}

function linkTargets(folder: string, depth: number, wanted = /^[^.]/): string[] {
  return unlessGone(() => [...Deno.readDirSync(folder)])
    .filter(({ name, isFile }) => !isFile && wanted.test(name) && name !== "node_modules")
    .flatMap(({ name, isSymlink }) =>
      unlessGone(() => {
        const path = Deno.realPathSync(join(folder, name));
        const leadsBackUp = (folder + sep).startsWith(path + sep);
        if (leadsBackUp) return [];
        return [...isSymlink ? [path] : [], ...depth ? linkTargets(path, depth - 1) : []];
      })
    );
}

/** A link may lead to a file or to nothing, and anything may be deleted meanwhile. */
function unlessGone<T>(list: () => T[]): T[] {
  try {
    return list();
  } catch {
    return [];
  }
}
