import { resolve } from "node:path";

export const NAME = Deno.build.os === "windows" ? "tagalong.exe" : "tagalong";

/** The built file under test: the first argument, or else the one in dist/. */
export const BUILT = Deno.args[0]
  ? resolve(Deno.args[0])
  : resolve(import.meta.dirname, "../../dist", NAME);
