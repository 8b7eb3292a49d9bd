import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TagalongError } from "../../../lib/errors.ts";
import type { Machine } from "../../../lib/machine.ts";

export interface World {
  name: string;
  path: string;
}

/** The worlds in every Luanti folder on this machine. */
export function findWorlds(
  machine: Machine,
): World[] {
  const paths = gameFolders(machine).flatMap((folder) => children(join(folder, "worlds")));
  const worlds = paths.filter(isWorld).map((path) => ({ name: basename(path), path }));
  return [...new Map(worlds.map((world) => [Deno.realPathSync(world.path), world])).values()];
}

/** A server makes the rest of a world when it first starts, so an empty folder will do. */
export function expectWorld(path: string): void {
  const isFolder = existsSync(path) && Deno.statSync(path).isDirectory;
  const isNew = isFolder && readdirSync(path).every((name) => name === "worldmods");
  if (isWorld(path) || isNew) return;
  throw new TagalongError("bad_arguments", `${path} is not a Luanti world: it has no world.mt.`);
}

/** Luanti keeps its settings beside its folder of worlds. Elsewhere only the player knows. */
export function settingsFileOf(world: string): string | undefined {
  if (basename(dirname(world)) !== "worlds") return;
  // Debian's service is the exception.
  if (/^\/var\/games\/minetest-server\//.test(world)) return;
  return join(world, "..", "..", "minetest.conf");
}

function gameFolders({ os, user, env }: Machine): string[] {
  const named = (...folders: string[]): string[] =>
    folders.flatMap(children).filter((path) => /^(luanti|minetest)/i.test(basename(path)));
  const chosen = [env.LUANTI_USER_PATH ?? [], env.MINETEST_USER_PATH ?? []].flat();
  if (os === "darwin") return [...chosen, ...named(join(user, "Library", "Application Support"))];
  if (os === "windows") {
    // The zip keeps its worlds wherever it was unpacked, often in a folder of the same name.
    const unpacked = named(
      env.APPDATA ?? join(user, "AppData", "Roaming"),
      `${env.SystemDrive ?? "C:"}\\`,
      ...["", "Desktop", "Documents", "Downloads", "Games"].map((name) => join(user, name)),
    );
    return [...chosen, ...unpacked, ...named(...unpacked)];
  }
  const flatpaks = ["org.luanti.luanti", "net.minetest.Minetest"]
    .map((id) => join(user, ".var", "app", id, ".minetest"));
  const snaps = named(join(user, "snap")).map((snap) => join(snap, "current"));
  return [...chosen, join(user, ".minetest"), ...flatpaks, ...snaps];
}

function isWorld(path: string): boolean {
  return existsSync(join(path, "world.mt"));
}

function children(folder: string): string[] {
  try {
    return readdirSync(folder).sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}
