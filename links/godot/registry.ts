import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { z } from "zod";
import { quote, TagalongError } from "../../lib/errors.ts";
import { hash } from "../../lib/hash.ts";

/** What the toolkit has published about one project. A port is there only while its process is. */
export interface Listing {
  /** The project's folder, in the registry's spelling. */
  key: string;
  ports: { editor?: number; runtime?: number; language?: number };
  tokenPath?: string;
}

const POSITIVE = z.int().positive().optional().catch(undefined);
const ROW = z.object({
  port: POSITIVE,
  pid: POSITIVE,
  runtime_port: POSITIVE,
  runtime_pid: POSITIVE,
  lsp_port: POSITIVE,
  token_path: z.string().optional().catch(undefined),
});
const REGISTRY = z.object({ by_path: z.record(z.string(), ROW.catch({})) });

export function defaultRegistry(): string {
  const data = Deno.build.os === "windows"
    ? Deno.env.get("APPDATA") || join(homedir(), "AppData", "Roaming")
    : Deno.build.os === "darwin"
    ? join(homedir(), "Library", "Application Support")
    : Deno.env.get("XDG_DATA_HOME") || join(homedir(), ".local", "share");
  return join(data, "godot-mcp-toolkit");
}

const FOLDS_CASE = Deno.build.os === "windows" || Deno.build.os === "darwin";

/** How the registry may spell a project's folder: as it is given, or with links followed. */
export async function projectKeys(path: string): Promise<string[]> {
  const given = resolve(path.replace(/project\.godot$/i, ""));
  return [given, await Deno.realPath(given).catch(() => given)]
    .map((key) => (FOLDS_CASE ? key.toLowerCase() : key).replaceAll("\\", "/"));
}

/** Godot replaces the file by two renames, and between them only the old copy exists. */
export async function readRegistry(folder: string): Promise<Listing[]> {
  const path = join(folder, "projects.json");
  const rows = await Deno.readTextFile(path).catch(() => Deno.readTextFile(`${path}.bak`))
    .then((text) => rowsIn(path, text), () => ({}));
  return Object.entries<z.output<typeof ROW>>(rows).map(([key, row]) => ({
    key,
    ports: {
      editor: isRunning(row.pid) ? row.port : undefined,
      language: isRunning(row.pid) ? row.lsp_port : undefined,
      runtime: isRunning(row.runtime_pid) ? row.runtime_port : undefined,
    },
    tokenPath: row.token_path || undefined,
  }));
}

function rowsIn(path: string, text: string): z.output<typeof REGISTRY>["by_path"] {
  try {
    return REGISTRY.parse(JSON.parse(text)).by_path;
  } catch {
    const advice = "Delete it and reopen the project in Godot.";
    throw new TagalongError("no_game", `The toolkit's ${path} is damaged. ${advice}`);
  }
}

/** A row outlives a killed process, and whoever has its port now must not be sent the token. */
function isRunning(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code === "EPERM";
  }
}

/** A game that runs without the editor publishes no token path, so this follows Godot's rules. */
export async function derivedTokenPath(registry: string, key: string): Promise<string> {
  const project = await Deno.readTextFile(join(key, "project.godot")).catch(() => "");
  const setting = (name: string): string =>
    new RegExp(`^config/${name}="?(.*?)"?\\s*$`, "m").exec(project)?.[1].replace(/\\(.)/g, "$1") ??
      "";
  const name = setting("name").trim().replace(/[:*?"<>|/\\]/g, "-");
  const user = name && setting("use_custom_user_dir") === "true"
    ? setting("custom_user_dir_name") || name
    : join(FOLDS_CASE ? "Godot" : "godot", "app_userdata", name || "[unnamed project]");
  const instance = `project_instance_${hash("sha256", key).slice(0, 12)}`;
  return join(dirname(registry), user, "addons", "godot_mcp_toolkit", instance, "mcp_token");
}

/** The path comes from a file that any program can write, so only a token is ever read out. */
export async function readToken(path: string): Promise<string> {
  const info = await Deno.stat(path).catch(() => undefined);
  const text = info?.isFile && info.size < 100 ? (await Deno.readTextFile(path)).trim() : "";
  if (/^[0-9a-f]{64}$/.test(text)) return text;
  const advice = 'If the toolkit keeps it elsewhere, set "token_path".';
  throw new TagalongError("no_game", `There is no token in ${quote(path, 300)}. ${advice}`);
}
