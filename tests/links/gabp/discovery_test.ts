import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { dial, problem } from "../../support/dialling.ts";
import { scratchHome } from "../../support/home.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { until } from "../../support/time.ts";

Deno.test("the log's last token is read anew when the game restarts", async () => {
  await using first = await startRimWorld();
  const stale = "[RimBridge] Bridge token: stale\n";
  using folder = scratchHome({ "Player.log": stale + first.announcement });
  await using bridge = await dial({ rim: { link: "gabp", log: join(folder.path, "Player.log") } });
  await first.close();
  await until(() => !bridge.core.games.get("rim"));
  await using second = await startRimWorld({ token: "f".repeat(32) });
  folder.write("Player.log", second.announcement);
  await bridge.game("rim");
  await bridge.value("rimworld_pause_game");
  assert.ok(second.colony.paused);
});

Deno.test("both forms of bridge.json lead to the mod", async () => {
  await using mod = await startRimWorld();
  const { port, token } = mod;
  using folder = scratchHome({
    gabs: { port, token, gameId: "rimworld" },
    spec: `\ufeff${JSON.stringify({ token, transport: { type: "tcp", address: `${port}` } })}`,
  });
  const entry = (name) => ({ link: "gabp", file: join(folder.path, name) });
  await using bridge = await dial({ a: entry("gabs"), b: entry("spec") });
  await bridge.value("run_command", { name: "rimbridge_ping", game: "b" });
});

Deno.test("status says why a game is not connected, without its token", async () => {
  await using mod = await startRimWorld();
  const log = join(mod.folder, "Player.log");
  const games = { a: { ...mod.entry, token: "wrong-secret" }, b: { link: "gabp", log } };
  await using bridge = startBridge({ files: { "config.jsonc": { games } } });
  assert.doesNotMatch(await problem(bridge, /^a .*refused the token/), /wrong-secret/);
  await problem(bridge, /^b .*Player\.log: no such file/);
});

Deno.test("a changed entry reconnects under the same name, and a removed one hangs up", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: mod.entry });
  const before = await bridge.game("rim");
  bridge.home.write("config.jsonc", { games: { rim: { ...mod.entry, timeout: 9 } } });
  await until(() => bridge.core.games.all.some((game) => game !== before));
  assert.deepEqual(bridge.core.games.all.map(({ name }) => name), ["rim"]);
  await bridge.value("rimbridge_ping");
  bridge.home.write("config.jsonc", {});
  await until(() => mod.peers.size === 0);
});
