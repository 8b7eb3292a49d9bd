import { TagalongError } from "../../lib/errors.ts";
import { hash } from "../../lib/hash.ts";
import { type Folder, label, nameOf, type PluginFile } from "./folder.ts";
import { SandboxError } from "./sandbox/error.ts";
import { SANDBOX_LIMITS } from "./sandbox/limits.ts";
import type { Description } from "./sandbox/messages.ts";

/** One version of a command file and of all that it imports. An edit makes a new one. */
export class Plugin {
  readonly name: string;
  /** Every path that it asked for while loading, since a missing one may yet appear. */
  readonly files: Map<string, PluginFile | undefined>;
  /** Absent until it has loaded. */
  description?: Description;
  /** Why it did not load, or what has gone wrong since its last call that went well. */
  problem?: string;
  /** Present until it has loaded or failed to. */
  loading?: Promise<void>;
  #fingerprint?: string;

  constructor(readonly path: string, files: Iterable<[string, PluginFile | undefined]>) {
    this.name = nameOf(path);
    this.files = new Map(files);
  }

  /** A hash of its files. Ask only once it has loaded, when they are all known. */
  get fingerprint(): string {
    return this.#fingerprint ??= hash(
      "sha256",
      JSON.stringify([...this.files].map(([path, file]) => [path, file?.hash])),
    ).slice(0, 32);
  }

  isCurrent(folder: Folder): boolean {
    return [...this.files].every(([path, file]) => folder.read(path)?.hash === file?.hash);
  }

  /** The text of a file that it asks for while loading, which is from then on one of its `files`. */
  import(folder: Folder, path: string): string | undefined {
    if (!this.files.has(path)) {
      const { files } = SANDBOX_LIMITS;
      if (this.files.size >= files) throw new Error(`it imports over ${files} files.`);
      this.files.set(path, folder.read(path));
    }
    const { text, problem } = this.files.get(path) ?? {};
    if (problem) throw new Error(`it imports ${label(path)}, but ${problem}`);
    return text;
  }

  /** The file, the line and the cause. */
  explain(thrown: unknown): string {
    const place = thrown instanceof SandboxError ? thrown.place : undefined;
    return `${label(place ?? this.path)}: ${TagalongError.from(thrown).message}`;
  }
}
