import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Machine } from "./machine.ts";

/** The `steamapps` folder of each Steam library that may be on a machine. */
export function steamLibraries(machine: Machine): string[] {
  const roots = steamRoots(machine);
  const others = roots.flatMap((it) => valuesIn(join(it, "steamapps/libraryfolders.vdf"), "path"));
  return [...new Set([...roots, ...others].map((library) => join(library, "steamapps")))];
}

/** The folder of every game in every library. */
export function steamGames(machine: Machine): string[] {
  // A library may be on a drive that is not plugged in, and several of these are links to one.
  const folders = steamLibraries(machine).map((it) => join(it, "common")).filter(existsSync);
  return [...new Set(folders.map((it) => realpathSync.native(it)))]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
}

/** Where Steam has installed the game of this id, if it has. */
export function steamFolder(id: number, machine: Machine): string | undefined {
  return steamLibraries(machine).flatMap((library) =>
    valuesIn(join(library, `appmanifest_${id}.acf`), "installdir")
      .map((name) => join(library, "common", name))
  ).find(existsSync);
}

function steamRoots({ os, user, env }: Machine): string[] {
  if (os === "darwin") return [join(user, "Library/Application Support/Steam")];
  if (os === "windows") {
    const usual = Object.entries(env).filter(([name]) => /^ProgramFiles(\(x86\))?$/i.test(name));
    return [...registeredRoot(), ...usual.map(([, folder]) => join(folder!, "Steam"))];
  }
  return [
    join(user, ".steam/steam"),
    join(env.XDG_DATA_HOME || join(user, ".local/share"), "Steam"),
    join(user, ".var/app/com.valvesoftware.Steam/.local/share/Steam"),
    join(user, "snap/steam/common/.local/share/Steam"),
  ];
}

/** Steam itself can be installed on any drive, and only the registry says where. */
function registeredRoot(): string[] {
  try {
    const args = ["query", "HKCU\\Software\\Valve\\Steam", "/v", "SteamPath"];
    const { stdout } = new Deno.Command("reg", { args }).outputSync();
    return /REG_SZ\s+(.+)/.exec(new TextDecoder().decode(stdout))?.slice(1) ?? [];
  } catch {
    return [];
  }
}

/** Every value of a key in one of Steam's files, whose lines read `"key" "value"`. */
function valuesIn(path: string, key: string): string[] {
  if (!existsSync(path)) return [];
  const lines = readFileSync(path, "utf8").matchAll(new RegExp(`^\\s*"${key}"\\s+"(.*)"`, "gim"));
  return Array.from(lines, ([, value]) => value.replace(/\\(.)/g, "$1"));
}
