import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { MOD_FILES } from "../../../bridge-plugin/luanti/mod.ts";
import { move, readIfPresent, writeAtomically } from "../../../lib/files.ts";
import type { InstallTarget } from "../../known_game.ts";

export const modFolder = (world: string): string => join(world, "worldmods", "tagalong");

const stamp = (): string => new Date().toISOString().replace(/\D/g, "");

export function modStateIn(world: string): InstallTarget["mod"] {
  const folder = modFolder(world);
  if (!existsSync(folder)) return "absent";
  const isCurrent = Object.entries(MOD_FILES).every(([name, text]) =>
    new TextDecoder().decode(readIfPresent(join(folder, name))) === text
  );
  return isCurrent ? "current" : "outdated";
}

/** Luanti never sees half a mod. Returns the backup of the copy that was there. */
export function writeMod(world: string): string | undefined {
  // Luanti skips a mod folder whose name starts with a dot.
  const draft = join(world, "worldmods", `.tagalong.${stamp()}`);
  for (const [name, text] of Object.entries(MOD_FILES)) {
    writeAtomically(join(draft, name), text, { mode: 0o644 });
  }
  const backup = existsSync(modFolder(world)) ? removeMod(world) : undefined;
  move(draft, modFolder(world));
  return backup;
}

/** A copy that the player may have changed is kept, and its new path returned. */
export function removeMod(world: string): string | undefined {
  const folder = modFolder(world);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(join(folder, name)).isFile());
  if (modStateIn(world) === "current" && files.length === Object.keys(MOD_FILES).length) {
    return void Deno.removeSync(folder, { recursive: true });
  }
  const backup = join(world, `tagalong.${stamp()}.backup`);
  move(folder, backup);
  return backup;
}
