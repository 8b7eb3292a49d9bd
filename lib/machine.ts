import { homedir } from "node:os";
import { resolve } from "node:path";

/** One user's folders, by which installers find other programs. */
export interface Machine {
  os: typeof Deno.build.os;
  user: string;
  env: Record<string, string | undefined>;
}

export function thisMachine(): Machine {
  return { os: Deno.build.os, user: homedir(), env: Deno.env.toObject() };
}

/** Makes a path absolute. Windows copies one with quotes around it, and no shell expands a `~`. */
export function typedPath(path: string): string {
  return resolve(path.trim().replace(/^"(.*)"$/, "$1").replace(/^~(?=$|[\\/])/, () => homedir()));
}
