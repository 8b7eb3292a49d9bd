/** Our Casualties Unknown mod, installed as a player would, under Mono in a stand-in game. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { COMPILED } from "../../bridge-plugin/casualties/mod.ts";
import installer from "../../games/casualties/install.ts";
import { compileAssemblies } from "../../release/assemblies.ts";
import { buildIfChanged, dotnetBuild } from "./dotnet.ts";
import { scratchHome } from "./home.ts";

const MOD = fileURLToPath(new URL("../../bridge-plugin/casualties", import.meta.url));
const LOADER = fileURLToPath(new URL("casualties_game/BepInEx", import.meta.url));

export async function buildGame() {
  await buildIfChanged(MOD, COMPILED, compileAssemblies);
  await dotnetBuild(LOADER);
}

/**
 * Starts in the menus. `ask` calls a method of the stand-in's Director. `without` is a class or
 * member that this version of the game lacks.
 */
export function startGame(port, { without, settings = "" } = {}) {
  const folder = scratchHome({
    "CasualtiesUnknown_Data/app.info": "",
    "BepInEx/config/tagalong.casualties.cfg": settings,
  });
  installer.plan(folder.path, { port }).apply();
  const args = [`${LOADER}/bin/Release/net472/BepInEx.exe`, folder.path];
  const child = spawn("mono", without ? [...args, without] : args, { timeout: 300_000 });
  const closed = once(child, "close");
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  let log = "";
  child.stderr.on("data", (text) => log += text);
  child.stdin.on("error", () => {});
  return {
    async ask(...words) {
      child.stdin.write(`${JSON.stringify(words)}\n`);
      const { done, value } = await replies.next();
      assert.ok(!done, `The game crashed:\n${log}`);
      return JSON.parse(value);
    },
    async [Symbol.asyncDispose]() {
      child.stdin.end();
      const [code] = await closed;
      folder[Symbol.dispose]();
      if (code !== 0) console.error(log);
    },
  };
}
