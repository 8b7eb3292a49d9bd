import { basename, join, sep } from "node:path";
import { existsSync } from "../../lib/exists.ts";
import { TagalongError } from "../../lib/errors.ts";
import { folderError } from "../../lib/file_errors.ts";
import { readIfPresent } from "../../lib/files.ts";
import { hash } from "../../lib/hash.ts";
import { LIMITS } from "../../lib/limits.ts";
import { decodeText } from "../../lib/text.ts";

/** A command file, or one that it imports. */
export interface PluginFile {
  text: string;
  hash: string;
  /** Why it cannot be used. Its text is then empty. */
  problem?: string;
}

export function toPluginFile(text: string): PluginFile {
  return { text, hash: hash("sha256", text) };
}

/** Short enough for every client with the server's name in front, and no device of Windows. */
export const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z][a-z0-9_]{0,39}$/;
export const NAME_RULE = "A command's name is up to 40 lower-case letters, digits and _, " +
  "beginning with a letter, and not one that Windows reserves.";

/** The name of the command in a file: `Patch Up.ts` holds `patch_up`. */
export function nameOf(path: string): string {
  return basename(path).replace(/\.[jt]s$/i, "").toLowerCase().replace(/[ -]/g, "_");
}

/** How messages name a file of the folder, or a line of it. */
export function label(place: string): string {
  return `commands/${place}`;
}

export function commandsFolder(home: string): string {
  return join(home, "commands");
}

/** A snapshot of the `commands` folder: each file is read at most once. Paths use `/`. */
export class Folder {
  readonly path: string;
  readonly problems: string[] = [];
  #root?: string;
  #files = new Map<string, PluginFile | undefined>();

  constructor(home: string) {
    this.path = commandsFolder(home);
    if (existsSync(this.path)) this.#root = Deno.realPathSync(this.path);
  }

  /** The files that hold commands, those nearest the top first. */
  commandFiles(): string[] {
    const files: string[] = [];
    const folders = this.#root ? [""] : [];
    for (const folder of folders) {
      for (const { name, isDirectory, isSymlink } of this.#list(folder)) {
        const path = folder + name;
        if (/^[_.]|^node_modules$|\.d\.ts$/i.test(name)) continue;
        if (isSymlink) this.problems.push(`${label(path)} is a link, and links are not followed.`);
        else if (isDirectory) folders.push(`${path}/`);
        else if (/\.[jt]s$/i.test(name)) files.push(path);
        // Notepad adds ".txt" to a name, and Windows then hides it.
        else if (/\.([jt]s\.txt|[cm][jt]s)$/i.test(name)) {
          this.problems.push(`${label(path)} is not loaded. End its name in ".ts".`);
        }
      }
    }
    return files;
  }

  /** A file that a plugin may import, or undefined for any other path. */
  read(path: string): PluginFile | undefined {
    if (!this.#files.has(path)) this.#files.set(path, this.#read(path));
    return this.#files.get(path);
  }

  #read(path: string): PluginFile | undefined {
    // Checked before any look at the disk: on Windows, a path can name another computer.
    const isPlain = !/(^|\/)\.|[\\:]/.test(path) && /\.([jt]s|json|txt)$/i.test(path);
    if (!this.#root || !isPlain) return undefined;
    if (!existsSync(join(this.#root, path))) return undefined;
    try {
      const real = Deno.realPathSync(join(this.#root, path));
      const { isFile, size } = Deno.statSync(real);
      if (!real.startsWith(this.#root + sep) || !isFile) return undefined;
      if (size <= LIMITS.fileLength) return toPluginFile(decodeText(readIfPresent(real), "it"));
      throw new Error(`it is over ${LIMITS.fileLength} bytes.`);
    } catch (error) {
      const problem = TagalongError.from(error).message;
      return { text: "", hash: problem, problem };
    }
  }

  #list(folder: string): Deno.DirEntry[] {
    try {
      const entries = [...Deno.readDirSync(join(this.path, folder))];
      return entries.sort((a, b) => a.name < b.name ? -1 : 1);
    } catch (error) {
      this.problems.push(folderError("list", label(folder), error).message);
      return [];
    }
  }
}
