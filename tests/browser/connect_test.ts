import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { UnityMod } from "../support/unity_mod.ts";
import { startWorldBox } from "../support/worldbox_mod.ts";

const LOG = ".config/unity3d/Ludeon Studios/RimWorld by Ludeon Studios/Player.log";
const linux = { ignore: Deno.build.os !== "linux" };

Deno.test("each of the four games is found on a click, and not before", linux, async () => {
  await using rim = await startRimWorld();
  await using box = await startWorldBox();
  using unity = new UnityMod();
  await using godot = new GodotToolkit();
  await using desktop = scratchDesktop({ user: { [LOG]: rim.announcement } });
  desktop.env.XDG_DATA_HOME = godot.data.path;
  const config = join(desktop.home.path, "config.jsonc");
  const games = () => JSON.parse(Deno.readTextFileSync(config)).games;
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  const connected = (title) => page.getByRole("button", { name: `Change ${title}` }).waitFor();

  await click("Connect WorldBox");
  await click("Find the game");
  await sees("Start WorldBox once with the mod", page.getByRole("alert"));
  assert.ok(!existsSync(config));
  await page.getByLabel("The game's folder").fill(` "${box.folder}" `);
  await page.keyboard.press("Enter");
  await connected("WorldBox");

  await click("Connect RimWorld");
  await sees("wait for its main menu");
  assert.deepEqual([rim.peers.size, godot.editor.tokens], [0, []]);
  await click("Find the game");
  await connected("RimWorld");

  // Through an entry for another game, since without one the search is on the mod's usual ports.
  desktop.home.write("config.jsonc", {
    games: { ...games(), mine: { ...unity.entry, product: "Old" } },
  });
  await page.getByText("Waiting for 1 game").click();
  await sees('Running: "Harbor Life"');
  await click("Connect A Unity game");
  await page.getByLabel("The game's name").fill("harbor life");
  await click("Find the game");
  await connected("A Unity game");

  await click("Connect A Godot project");
  await click("Find the game");
  await connected("A Godot project");
  assert.deepEqual(games(), {
    worldbox: box.entry,
    rimworld: { link: "gabp", log: join(desktop.user.path, LOG) },
    mine: { ...unity.entry, product: "Harbor Life" },
    godot: { link: "godot", project: godot.project },
  });
});
