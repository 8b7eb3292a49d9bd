import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { freePort } from "../support/home.ts";
import { addPuppet } from "../support/puppet.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { until } from "../support/time.ts";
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
  const connected = (title) => sees("Connected", page.getByRole("listitem", { name: title }));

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
  await page.getByLabel("Path of Player.log").fill(join(desktop.user.path, "none.log"));
  await click("Find the game");
  await sees(/^RimWorld was not found/, page.getByRole("alert"));
  await page.getByRole("alert").getByRole("link", { name: /RimBridgeServer$/ }).waitFor();
  assert.ok(await page.getByText("No GABP mod answered").isHidden());
  await page.getByLabel("Path of Player.log").fill("");
  await click("Find the game");
  await connected("RimWorld");

  // Through an entry for another game, since without one the search is on the mod's usual ports.
  desktop.home.write("config.jsonc", {
    games: { ...games(), mine: { ...unity.entry, product: "Old" } },
  });
  await page.getByText("but does not connect?").click();
  await sees('Running: "Harbor Life"');
  await click("Change A Unity game");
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

Deno.test("a game is shown as frozen or closed, and can be forgotten", async () => {
  await using box = await startWorldBox();
  const config = `// Mine\n${JSON.stringify({ games: { box: box.entry }, allow: [] })}`;
  await using bridge = startBridge({ files: { "config.jsonc": config } });
  const { game } = addPuppet(bridge.core, { name: "luanti" });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const row = (name) => page.getByRole("listitem", { name });
  await click("Set up", "link");
  await sees("Connected", row("WorldBox"));
  game.setFrozen(true);
  game.problems = ["No owner is set."];
  await sees("Paused or frozen", row("Luanti"));
  await sees("No owner is set.", row("Luanti"));

  await box.close();
  await sees("Set up, not running", row("WorldBox"));
  await click("Forget WorldBox");
  await click("Forget it");
  await page.getByRole("button", { name: "Connect WorldBox" }).waitFor();
  const saved = Deno.readTextFileSync(join(bridge.home.path, "config.jsonc"));
  assert.equal(saved.replace(/\s/g, ""), '//Mine{"games":{},"allow":[]}');

  await click("Play", "link");
  await sees("No owner is set.");
  game.leave("it quit");
  await sees("Luanti has closed");
});

Deno.test("Cancel during a search saves nothing", async () => {
  await using rim = await startRimWorld();
  await using gate = heldConnections(rim.port);
  const log = rim.announcement.replace(rim.port, gate.port);
  await using bridge = startBridge({ files: { "Player.log": log } });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const searches = () => [...bridge.core.calls.running].filter(({ name }) => /connect/.test(name));
  await click("Connect RimWorld");
  await page.getByLabel("Path of Player.log").fill(join(bridge.home.path, "Player.log"));
  await click("Find the game");
  await sees("Looking…");
  const search = await until(() => searches()[0]);
  await click("Cancel");
  await until(() => search.signal.aborted);
  gate.open();
  await assert.rejects(search.result, { code: "cancelled" });
  assert.ok(!existsSync(join(bridge.home.path, "config.jsonc")));
});

/** Passes connections on to a port, but only once it is opened. */
function heldConnections(port) {
  const opened = Promise.withResolvers();
  const sockets = [];
  const server = createServer(async (near) => {
    await opened.promise;
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  const free = freePort();
  server.listen(free, "127.0.0.1");
  return {
    port: free,
    open: opened.resolve,
    async [Symbol.asyncDispose]() {
      opened.resolve();
      sockets.forEach((socket) => socket.destroy());
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
