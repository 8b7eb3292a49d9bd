import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { startBridge } from "../support/bridge.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { dial, problem } from "../support/dialling.ts";
import { scratchHome } from "../support/home.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { until } from "../support/time.ts";

const GAME = fileURLToPath(import.meta.resolve("../support/launched_game.ts"));
const deno = (...args) => ({ command: Deno.execPath(), args });
const launching = (launch) => ({
  "config.jsonc": { games: { rim: { link: "gabp", launch } } },
});

Deno.test("a launched game outlives its host, and the next one reaches and stops it", async () => {
  const launch = { ...deno("run", "-A", "--no-config", GAME, "a b; $c"), env: { GREETING: "hi" } };
  using home = scratchHome(launching(launch));
  {
    await using bridge = startBridge({ home });
    const [first, second] = await Promise.all([1, 2].map(() => bridge.call("launch_game")));
    assert.match(first.text, /^rim is running and connected/);
    assert.equal(second.error.code, "limit");
    assert.match(await bridge.value("launch_game"), /already running/);
  }
  await using bridge = startBridge({ home });
  await bridge.game("rim");
  const about = await bridge.value("game_about");
  assert.equal(await bridge.value("stop_game"), "rim has stopped.");
  assert.deepEqual(about, { args: ["a b; $c"], id: "rim", greeting: "hi" });
  assert.match(await bridge.value("stop_game"), /not connected/);
});

Deno.test("force ends a game that ignores the request to quit", async () => {
  await using bridge = startBridge({
    files: launching(deno("run", "-A", "--no-config", GAME, "deaf")),
  });
  await bridge.value("launch_game");
  assert.equal(await bridge.value("stop_game", { force: true }), "rim has stopped.");
});

Deno.test("a game that cannot start, or ends at once, is an error that says so", async () => {
  await using missing = startBridge({ files: launching({ command: `${GAME}.exe` }) });
  assert.match(await missing.fails("failed", "launch_game"), /Cannot start/);
  await using crashing = startBridge({ files: launching(deno("eval", "Deno.exit(3)")) });
  assert.match(await crashing.fails("failed", "launch_game"), /exit code 3/);
});

Deno.test("an entry with a launch never falls back on another game's log", async () => {
  await using bridge = startBridge({ files: launching(deno("eval", "0")) });
  assert.match(await problem(bridge, /^rim /), /Tried last launch: no port and token\.$/);
});

Deno.test("a model chooses among the player's games, and nothing else", async () => {
  await using bridge = startBridge({ files: launching(deno("eval", "0")) });
  assert.match(await bridge.fails("bad_arguments", "launch_game", { game: "sh" }), /: rim\.$/);
  await bridge.fails("bad_arguments", "launch_game", { args: ["-x"] });
  await bridge.connect({ readOnly: true }).fails("forbidden", "launch_game");
});

Deno.test("a process that merely has the id of an old launch is left alone", async () => {
  await using mod = await startRimWorld();
  await using stranger = new Deno.Command(Deno.execPath(), {
    args: ["eval", "setTimeout(() => {}, 60_000)"],
  }).spawn();
  const rim = { variables: {}, process: { id: stranger.pid, startedAt: "long ago" } };
  await using bridge = await dial({ rim: { ...mod.entry, launch: deno("eval", "0") } }, {
    files: { "state/launches.json": { format: 1, games: { rim } } },
  });
  assert.match(await bridge.fails("unsupported", "stop_game", { force: true }), /did not start/);
});

Deno.test("the player's own stop command ends a game that a launcher started", async () => {
  await using mod = await startRimWorld();
  using trigger = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const stop = deno("eval", `await Deno.connect({ port: ${trigger.addr.port} })`);
  await using bridge = await dial({ rim: { ...mod.entry, launch: { command: "steam", stop } } });
  const stopping = bridge.value("stop_game");
  (await trigger.accept()).close();
  await mod.close();
  assert.equal(await stopping, "rim has stopped.");
});

Deno.test("with nothing to launch, the error says what the player can do", async () => {
  await using bridge = startBridge();
  assert.match(await bridge.fails("unsupported", "launch_game"), /give its entry/);
});

Deno.test("a profile and inputs add only what the player wrote down", async () => {
  const launch = {
    ...deno("run", "-A", "--no-config", GAME),
    env: { GREETING: "hi" },
    default_profile: "plain",
    profiles: {
      plain: {},
      test: { description: "Own saves", args: ["-t"], env: { GREETING: "yo" } },
    },
    inputs: {
      quick: { args: ["-quick"] },
      loud: { args: ["-loud"] },
      map: { args: ["-map=${value}"], values: ["arena", "$&", 7] },
    },
  };
  await using bridge = startBridge({ files: launching(launch) });
  const [listed] = JSON.parse((await bridge.call("list_games")).text);
  assert.deepEqual(listed.launch.profiles[1], { name: "test", description: "Own saves" });
  assert.deepEqual(listed.launch.inputs[2], { name: "map", values: ["arena", "$&", "7"] });
  const refused = (args) => bridge.fails("bad_arguments", "launch_game", args);
  assert.match(await refused({ profile: "constructor" }), /It has: plain, test/);
  assert.match(await refused({ inputs: { map: "x; rm" } }), /one of \["arena"/);
  assert.match(await refused({ inputs: { args: "-x" } }), /no input "args"/);

  const inputs = { quick: true, loud: false, map: "$&" };
  await bridge.value("launch_game", { profile: "test", inputs });
  const { args, greeting } = await bridge.value("game_about");
  const again = await bridge.call("launch_game", { profile: "plain" });
  await bridge.value("stop_game");
  assert.deepEqual([args, greeting], [["-t", "-quick", "-map=$&"], "yo"]);
  assert.match(again.text, /already running.*stop_game first/);
});

Deno.test("a launch that would lose its arguments, or names no game, is reported", async () => {
  const mistakes = [
    [{ steam: 294100, profiles: { a: { args: ["-x"] } } }, /passes on no "args"/],
    [{ args: ["-x"] }, /give "command", "steam"/],
    [{ command: "x", default_profile: "a" }, /must name one of/],
  ];
  for (const [launch, message] of mistakes) {
    await using bridge = startBridge({ files: launching(launch) });
    await problem(bridge, message);
  }
});

Deno.test("a game that Steam starts is opened by its address and found by its log", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using mod = await startRimWorld();
  await using desktop = scratchDesktop({ files: launching({ steam: 294100 }) });
  const call = desktop.start("call", "launch_game");
  assert.equal(await until(() => desktop.opened()[0], { seconds: 60 }), "steam://rungameid/294100");
  const logs = ".config/unity3d/Ludeon Studios/RimWorld by Ludeon Studios";
  desktop.user.write(`${logs}/Player.log`, mod.announcement);
  await call.says(/rim is running and connected/);
});

Deno.test("a missing cwd, and a stop program that fails, are named as the cause", async () => {
  const cwd = `${GAME}.folder`;
  await using lost = startBridge({ files: launching({ ...deno("eval", "0"), cwd }) });
  assert.match(await lost.fails("failed", "launch_game"), /"cwd".*\.folder", is no folder/);
  await using mod = await startRimWorld();
  const launch = { command: "steam", stop: deno("eval", "Deno.exit(1)") };
  await using bridge = await dial({ rim: { ...mod.entry, launch } });
  assert.match(await bridge.fails("failed", "stop_game"), /"stop" program .* exit code 1\.$/);
  assert.equal((await bridge.value("status")).launch_game_can_start, undefined);
});

Deno.test("a stopped game is offered to those who may launch it", async () => {
  await using bridge = startBridge({ files: launching(deno("eval", "0")) });
  assert.match(await bridge.fails("no_game", "get_game_state"), /launch_game can start: rim/);
  assert.deepEqual((await bridge.value("status")).launch_game_can_start, ["rim"]);
  assert.match(await bridge.value("list_commands", { query: "zones" }), /rim is not connected/);
  const observer = bridge.connect({ readOnly: true });
  assert.doesNotMatch(await observer.fails("no_game", "get_game_state"), /launch_game/);
});

Deno.test("the first list_commands waits for a configured game", async () => {
  await using mod = await startRimWorld();
  await using bridge = startBridge({ files: { "config.jsonc": { games: { rim: mod.entry } } } });
  assert.match(await bridge.value("list_commands", { query: "zones" }), /^rimworld_list_zones/);
});
