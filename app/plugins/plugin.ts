import { onAbort } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import { hash } from "../../lib/hash.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Folder, label, nameOf, type Source } from "./folder.ts";
import { Fault } from "./sandbox/fault.ts";
import { SANDBOX_LIMITS } from "./sandbox/limits.ts";
import type { Description } from "./sandbox/messages.ts";
import { Sandbox } from "./sandbox/sandbox.ts";

/** One version of a command file and of all that it imports. An edit makes a new one. */
export class Plugin {
  readonly name: string;
  /** Every path that it asked for while loading, since a missing one may yet appear. */
  readonly files: Map<string, Source | undefined>;
  /** Absent until it has loaded. */
  description?: Description;
  /** Why it did not load, or what has gone wrong since its last call that went well. */
  fault?: string;
  /** Present while it waits to be described. */
  loading?: Promise<void>;
  #fingerprint?: string;

  constructor(readonly path: string, files: Iterable<[string, Source | undefined]>) {
    this.name = nameOf(path);
    this.files = new Map(files);
  }

  /** Stands for its content, once it has loaded. */
  get fingerprint(): string {
    return this.#fingerprint ??= hash(
      "sha256",
      JSON.stringify([...this.files].map(([path, source]) => [path, source?.hash])),
    ).slice(0, 32);
  }

  isCurrent(folder: Folder): boolean {
    return [...this.files].every(([path, source]) => folder.read(path)?.hash === source?.hash);
  }

  /** Loads it in a process with no grant, only to learn what it imports and what it declares. */
  async describe(home: string, signal?: AbortSignal): Promise<void> {
    let sandbox: Sandbox | undefined;
    const detach = onAbort(signal, () => sandbox?.kill());
    try {
      signal?.throwIfAborted();
      if (!this.files.get(this.path)) {
        throw new Error(`it cannot be read, or is over ${LIMITS.fileLength} bytes.`);
      }
      // A look of its own, since a helper may have changed while it waited for its turn.
      const folder = new Folder(home);
      sandbox = new Sandbox();
      this.description = await sandbox.load(this.path, (path) => this.#import(folder, path));
    } catch (thrown) {
      this.fault = this.explain(thrown);
    } finally {
      detach();
      sandbox?.kill();
      await sandbox?.exited;
    }
  }

  /** The file, the line and the cause. */
  explain(thrown: unknown): string {
    const place = thrown instanceof Fault ? thrown.place : undefined;
    return `${label(place ?? this.path)}: ${TagalongError.from(thrown).message}`;
  }

  #import(folder: Folder, path: string): string | undefined {
    if (!this.files.has(path)) {
      const { files } = SANDBOX_LIMITS;
      if (this.files.size >= files) throw new Error(`it imports over ${files} files.`);
      this.files.set(path, folder.read(path));
    }
    return this.files.get(path)?.text;
  }
}
