import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { existsSync } from "../../lib/exists.ts";

const GET_BEPINEX = "Download BepInEx_win_x64_5.4.23.5.zip, or a later 5.x, from " +
  "https://github.com/BepInEx/BepInEx/releases and unpack it into";

/** What stands between an installed mod and a working one. `own` is the mod's folder. */
export function obstaclesIn(game: string, own: string): string[] {
  const has = (path: string): boolean => existsSync(join(game, path));
  const notes: string[] = [];
  if (has("BepInEx/core/BepInEx.Core.dll")) {
    notes.push(
      `The game has BepInEx 6, and the mod needs 5. Delete BepInEx/core. ${GET_BEPINEX} ${game}.`,
    );
  } else if (!has("BepInEx/core/BepInEx.dll") || !has("winhttp.dll") && !has("run_bepinex.sh")) {
    notes.push(
      `The game cannot load the mod until it has BepInEx. ${GET_BEPINEX} ${game}, ` +
        "so that winhttp.dll lies beside CasualtiesUnknown.exe.",
    );
  }
  for (const path of otherPlugins(game, own)) {
    const name = basename(path).toLowerCase();
    if (name === "cu-mcp-mod.dll") {
      notes.push(
        `The CU-MCP-Bridge mod is installed too, and would connect as a second game. Delete ${path}.`,
      );
    } else if (name === "tagalong.dll" || name === "tagalong.bepinex.dll") {
      notes.push(`The game might load another copy in place of this one. Delete ${path}.`);
    }
  }
  return notes;
}

/** Whether these are set cannot be seen from the game's folder. */
export function launchNotes(game: string): string[] {
  if (Deno.build.os !== "linux" || !existsSync(join(game, "CasualtiesUnknown.exe"))) return [];
  return [
    "Under Proton, BepInEx needs these launch options, in the game's Properties in Steam: " +
    'WINEDLLOVERRIDES="winhttp=n,b" %command%',
  ];
}

function otherPlugins(game: string, own: string): string[] {
  const plugins = join(game, "BepInEx", "plugins");
  if (!existsSync(plugins)) return [];
  return readdirSync(plugins, { recursive: true, encoding: "utf8" })
    .map((path) => join(plugins, path))
    .filter((path) => path !== join(own, basename(path)));
}
