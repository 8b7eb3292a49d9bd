import { spawnSync } from "node:child_process";
import { readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { existsSync } from "../../lib/exists.ts";
import { readIfPresent } from "../../lib/files.ts";
import type { Machine } from "../../lib/machine.ts";

/** The folder of every game in every Steam library on this machine. */
export function steamGames(machine: Machine): string[] {
  const libraries = steamFolders(machine).flatMap((steam) => [steam, ...librariesOf(steam)]);
  // A library may be on a drive that is not plugged in, and several of these are links to one.
  const folders = libraries.map((it) => join(it, "steamapps", "common")).filter(existsSync);
  return [...new Set(folders.map((it) => realpathSync.native(it)))]
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
}

function steamFolders({ os, user, env }: Machine): string[] {
  if (os === "darwin") return [join(user, "Library/Application Support/Steam")];
  if (os === "windows") {
    const usual = Object.entries(env).filter(([name]) => /^ProgramFiles(\(x86\))?$/i.test(name));
    return [...registeredFolder(), ...usual.map(([, folder]) => join(folder!, "Steam"))];
  }
  return [
    join(env.XDG_DATA_HOME || join(user, ".local/share"), "Steam"),
    join(user, ".steam/steam"),
    join(user, ".var/app/com.valvesoftware.Steam/.local/share/Steam"),
    join(user, "snap/steam/common/.local/share/Steam"),
  ];
}

function registeredFolder(): string[] {
  const query = ["query", String.raw`HKCU\Software\Valve\Steam`, "/v", "SteamPath"];
  const { stdout } = spawnSync("reg", query, { encoding: "utf8", windowsHide: true });
  return stdout?.match(/(?<=REG_SZ\s+)\S.*/) ?? [];
}

function librariesOf(steam: string): string[] {
  const list = readIfPresent(join(steam, "steamapps", "libraryfolders.vdf"));
  const paths = new TextDecoder().decode(list).matchAll(/"path"\s+"((?:[^"\\]|\\.)*)"/gi);
  return [...paths].map(([, path]) => path.replace(/\\(.)/g, "$1"));
}
