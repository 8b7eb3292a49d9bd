import { join } from "node:path";
import { TagalongError } from "../../lib/errors.ts";
import { existsSync } from "../../lib/exists.ts";

/**
 * Makes this the only host of a home folder, since two would overwrite each other's files. Returns
 * the function that lets go; the system does so too when the process dies.
 */
export function lockHome(home: string): () => void {
  const path = join(home, "state", "lock");
  let file: Deno.FsFile;
  try {
    if (!existsSync(path)) Deno.writeTextFileSync(path, "");
    file = Deno.openSync(path);
  } catch {
    // Where this cannot be written nothing else can, and Stop must still work.
    return () => {};
  }
  if (file.tryLockSync(true)) return () => file.close();
  file.close();
  throw new TagalongError(
    "port_in_use",
    `A Tagalong on another port is using the home folder ${home}. Give both the same ` +
      "TAGALONG_PORT, so that they work together, or each its own TAGALONG_HOME.",
  );
}
