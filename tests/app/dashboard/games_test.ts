import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readConfig } from "../../../app/host/settings.ts";
import { startBridge } from "../../support/bridge.ts";
import { startGabpMod } from "../../support/gabp_mod.ts";
import { joinAsPage } from "../../support/page_socket.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { until } from "../../support/time.ts";

const rows = async (page) =>
  (await page.value("dashboard.games")).rows.filter(({ entry }) => entry);

Deno.test("another game on RimWorld's link is refused, and a wrong entry is corrected", async () => {
  await using other = await startGabpMod();
  await using rim = await startRimWorld();
  const wrong = { link: "gabp", port: other.port, token: other.token };
  await using bridge = startBridge({
    files: {
      "config.jsonc": { games: { rimworld: wrong } },
      "other.log": rim.announcement.replace(rim.port, other.port).replace(rim.token, other.token),
      "Player.log": rim.announcement,
    },
  });
  await using page = await joinAsPage(bridge.host);
  const { path } = bridge.home;
  const change = (log) => ({ game: "rimworld", entry: "rimworld", typed: join(path, log) });
  await bridge.game("rimworld");
  assert.deepEqual((await rows(page))[0].problems, ["This is not RimWorld, but another game."]);

  const { error } = await page.ask({
    type: "call",
    name: "dashboard.connect_game",
    args: change("other.log"),
  });
  assert.match(error.message, /^The game that answered is not RimWorld\. Start RimWorld/);
  assert.deepEqual(readConfig(path).games, { rimworld: wrong });

  await page.value("dashboard.connect_game", change("Player.log"));
  assert.deepEqual(readConfig(path).games, {
    rimworld: { link: "gabp", log: join(path, "Player.log") },
  });
  assert.equal(readdirSync(path).filter((name) => name.endsWith(".backup")).length, 1);
  await until(async () =>
    (await rows(page)).find((it) => it.status === "ready" && !it.problems.length)
  );
});

Deno.test("a game that has an entry under another name gets no second one", async () => {
  await using rim = await startRimWorld();
  await using bridge = startBridge({ files: { "Player.log": rim.announcement } });
  const log = join(bridge.home.path, "Player.log");
  bridge.home.write("config.jsonc", { games: { rim: { link: "gabp", log } } });
  await using page = await joinAsPage(bridge.host);
  const found = await page.value("dashboard.connect_game", { game: "rimworld", typed: log });
  assert.deepEqual([found.name, Object.keys(readConfig(bridge.home.path).games)], ["rim", ["rim"]]);
  await bridge.game("rim");
  assert.deepEqual((await rows(page)).map(({ title, entry }) => [title, entry]), [[
    "RimWorld",
    "rim",
  ]]);
});

Deno.test("an entry with a mistake is listed, explained and can be forgotten", async () => {
  await using bridge = startBridge({
    files: { "config.jsonc": { games: { odd: { link: "gapb" } } } },
  });
  await using page = await joinAsPage(bridge.host);
  assert.deepEqual((await rows(page)).map(({ entry }) => entry), ["odd"]);
  assert.match(await until(async () => (await page.value("dashboard.games")).absent[0]), /gapb/);
  await page.value("dashboard.forget_game", { entry: "odd" });
  assert.deepEqual(await rows(page), []);
});
