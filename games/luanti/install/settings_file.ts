import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Machine } from "../../../lib/machine.ts";
import { findWorlds, userFolders } from "./worlds.ts";

export interface SettingsFiles {
  /** The file that Luanti reads for this world, if that can be told. */
  config?: string;
  /** Whether only a server reads it. */
  isServer?: boolean;
  /** The file that is read instead if the world is run by the system's server. */
  serverConfig?: string;
}

/** Debian's servers, started by hand or as a service, read a file in `etc` and never the user's. */
export function settingsFilesOf(world: string, machine: Machine, etc = "/etc"): SettingsFiles {
  const debian12 = join(etc, "minetest", "minetest.conf");
  const debian13 = (name: string) => join(etc, "luanti", `${name}.conf`);
  const service = world.match(/\/var\/lib\/(?:private\/)?luanti\/([^/]+)\//)?.[1];
  if (service) return { config: debian13(service), isServer: true };
  if (world.includes("/var/games/minetest-server/")) return { config: debian12, isServer: true };

  const folder = userFolderOf(world, machine);
  if (!folder) return {};
  const own = join(folder, "minetest.conf");
  // Luanti falls back on this place, and a new file in the usual one would hide its settings.
  const config = [own, join(folder, "..", "minetest.conf")].find(existsSync) ?? own;
  if (machine.os !== "linux" || folder !== join(machine.user, ".minetest")) return { config };
  const serverConfig = [debian13("default"), debian12].find(existsSync);
  const hasClient = existsSync(config) || existsSync(join(folder, "client"));
  const serverMadeIt = serverConfig && !hasClient && existsSync(join(world, "map_meta.txt"));
  return serverMadeIt ? { config: serverConfig, isServer: true } : { config, serverConfig };
}

function userFolderOf(world: string, machine: Machine): string | undefined {
  if (basename(dirname(world)) === "worlds") return dirname(dirname(world));
  if (!findWorlds(machine).some(({ path }) => path === world)) return;
  const folders = userFolders(machine);
  return folders.find((it) => it === dirname(world)) ??
    folders.find((it) => existsSync(join(it, "minetest.conf")));
}
