/** What plugins declared, kept by content, so that an unchanged one loads without a process. */
import { z } from "zod";
import type { Store } from "../../lib/store.ts";
import { VERSION } from "../version.ts";
import type { Folder } from "./folder.ts";
import { Plugin } from "./plugin.ts";
import { DESCRIPTION } from "./sandbox/messages.ts";

const CACHE = z.object({
  format: z.literal(1),
  version: z.literal(VERSION),
  plugins: z.array(z.object({
    path: z.string(),
    files: z.array(z.string()),
    fingerprint: z.string(),
    description: DESCRIPTION,
  })),
});

/** The cached plugins whose files are unchanged. */
export function readCache(store: Store, folder: Folder): Plugin[] {
  try {
    return CACHE.parse(store.read("plugins")).plugins.flatMap((entry) => {
      const plugin = new Plugin(entry.path, entry.files.map((path) => [path, folder.read(path)]));
      plugin.description = entry.description;
      return plugin.fingerprint === entry.fingerprint ? [plugin] : [];
    });
  } catch {
    // A missing, damaged or outdated cache only costs the time to fill it again.
    return [];
  }
}

export function writeCache(store: Store, all: Plugin[]): void {
  const plugins = all.filter((it) => it.description).map((plugin) => {
    const { path, files, fingerprint, description } = plugin;
    return { path, files: [...files.keys()], fingerprint, description };
  });
  try {
    store.write("plugins", { format: 1, version: VERSION, plugins });
  } catch {
    // The plugins work without it.
  }
}
