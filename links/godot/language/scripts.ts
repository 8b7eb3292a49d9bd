import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { quote, TagalongError } from "../../../lib/errors.ts";

/** A GDScript file of the project. */
export interface Script {
  /** res://… */
  path: string;
  uri: string;
  text: string;
}

/** We read the file ourselves, so nothing but a script of the project may be named. */
export async function readScript(root: string, given: string): Promise<Script> {
  const file = join(root, given.replace(/^res:\/\//, ""));
  const uri = pathToFileURL(file).href;
  const path = resPath(root, uri);
  if (!path.startsWith("res://") || !path.endsWith(".gd")) {
    const cause = "the language server knows only the project's GDScript, such as res://player.gd";
    throw unusable(given, `${cause}. editor_get_console shows the errors of shaders and C#`);
  }
  const bytes = await Deno.readFile(file).catch((error) => {
    throw unusable(given, error instanceof Deno.errors.NotFound ? "no such file" : error.message);
  });
  return { path, uri, text: new TextDecoder().decode(bytes) };
}

/** A file's address as res://…, or as it is if the file lies outside the project. */
export function resPath(root: string, uri: string): string {
  if (!uri.startsWith("file:")) return uri;
  const path = relative(root, fileURLToPath(uri)).replaceAll("\\", "/");
  return path.startsWith("../") || isAbsolute(path) ? uri : `res://${path}`;
}

/** The scripts that Godot sees: none in a hidden folder, or in one with a `.gdignore`. */
export async function listScripts(root: string, addons: boolean): Promise<string[]> {
  const found: string[] = [];
  // Linked folders are followed, so one can lead back to another.
  const seen = new Set<string>();
  async function visit(under: string): Promise<void> {
    const folder = await realpath(join(root, under));
    const names = seen.has(folder) ? [] : await readdir(folder);
    seen.add(folder);
    for (const name of names.includes(".gdignore") ? [] : names) {
      const path = under + name;
      if (name.startsWith(".") || (path === "addons" && !addons)) continue;
      const info = await stat(join(folder, name)).catch(() => undefined);
      if (info?.isDirectory()) await visit(`${path}/`);
      else if (info && name.endsWith(".gd")) found.push(`res://${path}`);
    }
  }
  await visit("");
  return found.sort();
}

function unusable(path: string, why: string): TagalongError {
  return new TagalongError("bad_arguments", `Cannot use ${quote(path, 200)}: ${why}.`);
}
