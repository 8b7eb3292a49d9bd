import { relative, sep } from "node:path";

/** Editors save in several steps; this is long enough for them to finish. */
const SETTLE_MS = 60;

/**
 * Calls the handler named after a file or folder at the top of the home folder, once changes to it
 * have settled. Returns the function that stops watching.
 */
export function watchHome(home: string, handlers: Record<string, () => void>): () => void {
  // Events carry resolved paths on some systems.
  const root = Deno.realPathSync(home);
  const watcher = Deno.watchFs(root);
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  (async () => {
    for await (const { kind, paths } of watcher) {
      if (kind === "access") continue;
      for (const name of paths.map((path) => relative(root, path).split(sep)[0].toLowerCase())) {
        if (!Object.hasOwn(handlers, name)) continue;
        clearTimeout(timers.get(name));
        timers.set(name, setTimeout(handlers[name], SETTLE_MS));
      }
    }
  })();
  return () => {
    watcher.close();
    timers.forEach((timer) => clearTimeout(timer));
  };
}
