import FakeTimers from "@sinonjs/fake-timers";
import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { scratchHome } from "../../support/home.ts";
import { tagalong } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";
import { RawMod } from "../../support/raw_mod.ts";
import { HEAL } from "../../support/rules.ts";
import { until } from "../../support/time.ts";
import FORMAT_1 from "../home_format_1.json" with { type: "json" };

const token = "w".repeat(16);
const AGENTS = { agents: { watcher: { token, role: "observer" } } };

Deno.test("a home folder in the first formats opens whole", async () => {
  using home = scratchHome(FORMAT_1);
  const replayed = await tagalong(["rules", "test", join(home.path, "evening.jsonl")], {
    home,
    port: 0,
  });
  assert.match(replayed.stdout, /hurt: say/);

  // A minute after it was written, so that its long cooldown is still running.
  using cleanup = new DisposableStack();
  const calendar = FakeTimers.install({ now: 1799076060000, toFake: ["Date"] });
  cleanup.defer(() => calendar.uninstall());
  await using bridge = startBridge({ home });
  assert.equal(bridge.host.token, FORMAT_1["state/token"]);
  assert.ok((await bridge.connection.tools()).some(({ name }) => name === "look"));
  const status = await bridge.value("status");
  assert.deepEqual([status.rules_held_by, status.problems], [
    ["the player", "agent ai"],
    undefined,
  ]);

  // The mod has gained a world id since, which must not make spent rules new.
  const mod = await RawMod.connect(bridge.url, { world: "home" });
  const player = bridge.connect({ player: true });
  await player.value("resume");
  await mod.send("state_update", {});
  assert.deepEqual(await mod.poll({ timeout: 0 }), []);
  const { rules } = await player.value("list_rules");
  assert.deepEqual(rules.map(({ status }) => status), [
    "spent",
    "spent",
    "idle",
    "spent",
    "cooling",
    "idle",
  ]);
  assert.equal(await bridge.value("answer"), 42);
});

Deno.test("the last good config outlives its host", async () => {
  await using first = startBridge({ files: { "config.jsonc": AGENTS }, agent: "watcher" });
  first.home.write("config.jsonc", { alow: [] });
  await first.host.close();
  await using next = startBridge({ home: first.home, agent: "watcher" });
  assert.equal((await next.value("whoami")).role, "observer");
  assert.match((await next.value("status")).problems[0], /"alow".*earlier settings stay/);
});

Deno.test("a config that never loaded lets in the player, and no AI", async () => {
  using home = scratchHome({ "config.jsonc": { alow: [] } });
  assert.equal((await tagalong(["stop"], { home, port: 0 })).code, 0);
  const { code, stderr } = await tagalong(["call", "status"], { home, port: 0 });
  assert.equal(code, 2);
  assert.match(stderr, /"alow"/);
});

Deno.test("the config counts under any name that an editor may give it, but only one", async () => {
  for (const name of ["config.json", "config.JSONC", "config.jsonc.txt", "Config.json.TXT"]) {
    await using bridge = startBridge({ files: { [name]: AGENTS }, agent: "watcher" });
    await bridge.fails("forbidden", "stop");
    bridge.home.write(name === "config.json" ? "config.jsonc" : "config.json", {});
    const [problem] = await until(async () => (await bridge.value("status")).problems);
    assert.match(problem, /has both/);
    await bridge.fails("forbidden", "stop");
  }
});

Deno.test("agents apply at once, to new clients and to those that are connected", async () => {
  await using bridge = startBridge();
  assert.throws(() => bridge.connect({ token }), /gives no agent that token/);
  bridge.home.write("config.jsonc", AGENTS);
  const watcher = bridge.connect({ token });
  await watcher.fails("forbidden", "stop");
  assert.match(await bridge.fails("forbidden", "status"), /names agents/);

  bridge.home.write("config.jsonc", { agents: { watcher: { token, role: "god" } } });
  await until(async () => !(await watcher.call("stop")).error);
});

Deno.test("a second host on another port is refused the same home folder", async () => {
  await using first = startBridge();
  assert.throws(() => startBridge({ home: first.home }), /another port is using the home folder/);
  await first.host.close();
  await using next = startBridge({ home: first.home });
  await next.value("status");
});

Deno.test(
  "edits behind a linked folder or file are seen",
  { ignore: Deno.build.os === "windows" },
  async () => {
    using elsewhere = scratchHome({ "rules/a.jsonc": {}, "settings.jsonc": {}, "b.jsonc": {} });
    using home = scratchHome();
    const link = (target, path) => Deno.symlinkSync(join(elsewhere.path, target), path);
    link("rules", join(home.path, "rules"));
    link("settings.jsonc", join(home.path, "config.jsonc"));
    link("b.jsonc", join(elsewhere.path, "rules/b.jsonc"));
    await using bridge = startBridge({ home });
    addPuppet(bridge.core);

    for (const [i, file] of ["rules/a.jsonc", "b.jsonc"].entries()) {
      elsewhere.write(file, { rules: [{ ...HEAL, name: `heal${i}` }] });
      await until(async () => (await bridge.value("get_contingency")).rules.length === i + 1);
    }
    elsewhere.write("settings.jsonc", { allow: ["console"] });
    await until(() => bridge.core.allowed.length);
  },
);

Deno.test("a config that is not UTF-8 is refused with the cause", async () => {
  await using bridge = startBridge();
  for (const bytes of [[0xff, 0xfe, 0x7b, 0, 0x7d, 0], [0x2f, 0x2f, 0xe9]]) {
    Deno.writeFileSync(join(bridge.home.path, "config.jsonc"), new Uint8Array(bytes));
    assert.match((await bridge.connect().value("status")).problems[0], /Save it as UTF-8/);
  }
});
