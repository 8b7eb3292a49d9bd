import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { TagalongError } from "../../../lib/errors.ts";
import type { Machine } from "../../../lib/machine.ts";
import { settingOf } from "./conf.ts";

export interface World {
  name: string;
  path: string;
}

/** The worlds in every Luanti folder on this machine. */
export function findWorlds(machine: Machine): World[] {
  const { LUANTI_WORLD_PATH, MINETEST_WORLD_PATH = "" } = machine.env;
  const separator = machine.os === "windows" ? ";" : ":";
  const further = (LUANTI_WORLD_PATH ?? MINETEST_WORLD_PATH).split(separator).filter(Boolean);
  const paths = [
    ...userFolders(machine).flatMap((it) => [...children(join(it, "worlds")), join(it, "world")]),
    ...further.flatMap(children),
  ];
  const worlds = paths.filter(isWorld).map((path) => ({ name: shownName(path), path }));
  return [...new Map(worlds.map((world) => [Deno.realPathSync(world.path), world])).values()];
}

export function expectWorld(path: string): void {
  if (isWorld(path)) return;
  const advice = "Choose a folder inside Luanti's worlds folder. A new server makes its world " +
    "when it first starts.";
  throw new TagalongError("bad_arguments", `${path} is not a Luanti world. ${advice}`);
}

/** A name with a space or an accent gets a folder of another name, and a world can be renamed. */
function shownName(world: string): string {
  try {
    return settingOf(Deno.readTextFileSync(join(world, "world.mt")), "world_name") ||
      basename(world);
  } catch {
    return basename(world);
  }
}

/** Where Luanti keeps its settings and its folder of worlds. */
export function userFolders({ os, user, env }: Machine): string[] {
  const named = (...folders: string[]): string[] =>
    folders.flatMap(children).filter((path) => /^(luanti|minetest)/i.test(basename(path)));
  const chosen = [env.LUANTI_USER_PATH ?? [], env.MINETEST_USER_PATH ?? []].flat();
  if (os === "darwin") return [...chosen, ...named(join(user, "Library", "Application Support"))];
  if (os === "windows") {
    const personal = [user, env.OneDrive ?? join(user, "OneDrive")].flatMap((root) =>
      ["", "Desktop", "Documents", "Downloads", "Games"].map((name) => join(root, name))
    );
    const drives = [env.SystemDrive ?? "C:", "D:"].flatMap((it) => [`${it}\\`, `${it}\\Games`]);
    // The zip keeps its worlds wherever it was unpacked, often in a folder of the same name.
    const unpacked = named(
      env.APPDATA ?? join(user, "AppData", "Roaming"),
      env.LOCALAPPDATA ?? join(user, "AppData", "Local"),
      join(user, "scoop", "persist"),
      ...drives,
      ...personal,
    );
    return [...chosen, ...unpacked, ...named(...unpacked)];
  }
  const flatpaks = ["org.luanti.luanti", "net.minetest.Minetest"]
    .map((id) => join(user, ".var", "app", id, ".minetest"));
  const snaps = named(join(user, "snap")).map((snap) => join(snap, "current"));
  const services = ["/var/games/minetest-server/.minetest", ...children("/var/lib/luanti")];
  return [...chosen, join(user, ".minetest"), ...flatpaks, ...snaps, ...named(user), ...services];
}

/** The oldest worlds have no world.mt. */
function isWorld(path: string): boolean {
  return ["world.mt", "map_meta.txt"].some((name) => existsSync(join(path, name)));
}

export function children(folder: string): string[] {
  try {
    return readdirSync(folder).sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}
