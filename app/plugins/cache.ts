import { z } from "zod";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import { VERSION } from "../version.ts";
import type { Folder } from "./folder.ts";
import { Plugin } from "./plugin.ts";
import { DESCRIPTION } from "./sandbox/messages.ts";

const SHAPE = z.object({
  version: z.literal(VERSION).default(VERSION),
  plugins: z.array(z.object({
    path: z.string(),
    files: z.array(z.string()),
    fingerprint: z.string(),
    description: DESCRIPTION,
  })).default([]),
});

/** What plugins declared, kept by content, so that an unchanged one loads without a process. */
export class Cache {
  #file: StoredFile<z.output<typeof SHAPE>>;

  constructor(store: Store) {
    this.#file = new StoredFile(store, "plugins", { shape: SHAPE, isCache: true });
  }

  /** The cached plugins whose files are unchanged. */
  read(folder: Folder): Plugin[] {
    return this.#file.value.plugins.flatMap((entry) => {
      const plugin = new Plugin(entry.path, entry.files.map((path) => [path, folder.read(path)]));
      plugin.description = entry.description;
      return plugin.fingerprint === entry.fingerprint ? [plugin] : [];
    });
  }

  write(all: Plugin[]): void {
    const plugins = all.flatMap((plugin) => {
      if (!plugin.description) return [];
      const { path, files, fingerprint, description } = plugin;
      return { path, files: [...files.keys()], fingerprint, description };
    });
    this.#file.keep({ version: VERSION, plugins });
  }

  close(): void {
    this.#file.close();
  }
}
