import { TagalongError } from "./errors.ts";

const IN_USE = "another program is using it. Close that program, then try again.";
const DENIED = "access is denied. It may be read-only, open in another program, " +
  "or blocked by a virus scanner.";
const FULL = "the disk is full. Free some space, then try again.";
const NOT_A_FOLDER = "a file is where a folder should be. Move that file away.";

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist.",
  EISDIR: "it is a folder, not a file.",
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  EACCES: DENIED,
  EPERM: DENIED,
  EBUSY: IN_USE,
  ENOSPC: FULL,
  EDQUOT: FULL,
  EROFS: "its disk is read-only.",
  ENAMETOOLONG: "its path is too long.",
  ELOOP: "it is a link that leads back to itself.",
};

/** An error such as "Cannot read C:\a.txt: it does not exist.", from what the system threw. */
export function fileError(verb: string, path: string, thrown: unknown): TagalongError {
  // Systems differ in what they say of a folder where a file should be: Windows, "access denied".
  return isFolder(path)
    ? folderError(verb, path, { code: "EISDIR" })
    : folderError(verb, path, thrown);
}

/** As `fileError`, for a path that is meant to be a folder. */
export function folderError(verb: string, path: string, thrown: unknown): TagalongError {
  const { code = "", message = "" } = thrown as { code?: string; message?: string };
  // For the rest, the system's own words, which come before its number for them.
  const cause = CAUSES[code] ?? `${message.replace(/\.?( \(os error \d+\).*)?$/s, "")}.`;
  return new TagalongError("storage", `Cannot ${verb} ${path}: ${cause}`);
}

function isFolder(path: string): boolean {
  try {
    return Deno.statSync(path).isDirectory;
  } catch {
    return false;
  }
}
