import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { dial } from "../../support/dialling.ts";
import { libGabTool, startGabpMod } from "../../support/gabp_mod.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { tagalong } from "../../support/process.ts";
import { startRimWorld } from "../../support/rimworld_mod.ts";
import { startWorldBox } from "../../support/worldbox_mod.ts";

/** The home folder stands in for the user's too, so that no real game is found. */
function connect(home, args, env) {
  const user = { HOME: home.path, USERPROFILE: home.path, DENO_DIR: CACHE };
  return tagalong(["connect", ...args], { home, port: 0, env: { ...user, ...env } });
}

const info = new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync();
const CACHE = JSON.parse(new TextDecoder().decode(info.stdout)).denoDir;

const configOf = (home) => Deno.readTextFileSync(join(home.path, "config.jsonc"));

Deno.test("connect saves where the token is, keeps comments, and a host follows", async () => {
  await using mod = await startRimWorld();
  using home = scratchHome({
    "config.jsonc": '\ufeff// Mine.\r\n{\r\n  "Games": {\r\n    // None yet.\r\n  },\r\n}\r\n',
    ".gabs/old/bridge.json": { port: mod.port, token: "stale" },
    ".gabs/rimworld/bridge.json": { port: mod.port, token: mod.token },
  });
  await using bridge = startBridge({ home });
  const { code, stderr } = await connect(home, ["gabp", "--name", "rim"]);
  assert.equal(code, 0, stderr);
  const file = join(home.path, ".gabs", "rimworld", "bridge.json");
  assert.deepEqual(parse(configOf(home)), { Games: { rim: { link: "gabp", file } } });
  assert.match(configOf(home), /\/\/ Mine\.\r\n[^]*\/\/ None yet\./);
  assert.doesNotMatch(configOf(home), /[^\r]\n/);
  await bridge.game("rim");

  await connect(home, ["GABP", '{"Timeout": "90"}']);
  assert.deepEqual(parse(configOf(home)).Games, { rim: { link: "gabp", file, timeout: 90 } });
});

Deno.test("connect follows the replaced server's variables, and saves no token", async () => {
  await using mod = await startWorldBox();
  using home = scratchHome({ "config.jsonc": "// Only a comment" });
  await connect(home, ["worldbox"], { WORLDBOX_DIR: mod.folder });
  assert.deepEqual(parse(configOf(home)), { games: { worldbox: mod.entry } });
  assert.match(configOf(home), /^\/\/ Only a comment\n/);
});

Deno.test("a failed connect says why and leaves the file alone", async () => {
  const config = '{"games": {"rim": {"link": "worldbox"}}}';
  using home = scratchHome({ "config.jsonc": config });
  const cases = [
    [["gabp"], /No GABP mod answered.*Player\.log: no such file/],
    [["gabp", JSON.stringify({ file: home.path })], /it is a folder, not a file/],
    [["gapb"], /Did you mean "gabp"/],
    [["gabp", '{"prot": 1}'], /Did you mean "port"/],
    [["gabp", '{"file": "a", "log": "b"}'], /Keep one of "token", "file" and "log"/],
    [["gabp", "--name", "rim"], /already uses the link "worldbox"/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await connect(home, args);
    assert.notEqual(code, 0);
    assert.match(stderr, message);
  }
  assert.equal(configOf(home), config);
});

Deno.test("a game that is to be launched need not be running", async () => {
  using home = scratchHome();
  const launch = { command: "C:\\Games\\Rim World.exe" };
  await connect(home, ["gabp", JSON.stringify({ launch })]);
  assert.deepEqual(parse(configOf(home)), { games: { gabp: { link: "gabp", launch } } });
});

Deno.test("a path is saved whole, be it quoted, padded or from ~", async () => {
  await using mod = await startRimWorld();
  using home = scratchHome({ "logs/Player.log": mod.announcement });
  const log = join(home.path, "logs", "Player.log");
  for (const typed of ["~/logs/Player.log", ` "${log}" `]) {
    const { stderr } = await connect(home, ["gabp", JSON.stringify({ log: typed })]);
    assert.deepEqual(parse(configOf(home)), { games: { rimworld: { link: "gabp", log } } }, stderr);
  }
});

Deno.test("only RimWorld is named rimworld, and its log's folder will do", async () => {
  await using rim = await startRimWorld();
  await using other = await startGabpMod({ tools: [libGabTool("a/b", {})] });
  using home = scratchHome({ "Player.log": rim.announcement }), second = scratchHome();
  await connect(home, ["gabp", JSON.stringify({ log: home.path })]);
  await connect(second, ["gabp", JSON.stringify(other.entry)]);
  const names = [home, second].flatMap((it) => Object.keys(parse(configOf(it)).games));
  assert.deepEqual(names, ["rimworld", "gabp"]);
});

Deno.test("a variable that is no port is named, whichever link reads it", async () => {
  using home = scratchHome();
  const cases = [
    ["worldbox", { token: "t" }, "WORLDBOX_MCP_BRIDGE_PORT"],
    ["unity-info", { ports: [freePort()] }, "UNITY_INFO_BRIDGE_PORT"],
    ["godot", { registry: home.path }, "GODOT_MCP_EDITOR_PORT"],
  ];
  for (const [link, settings, name] of cases) {
    const { stderr } = await connect(home, [link, JSON.stringify(settings)], { [name]: "87x" });
    assert.match(stderr, new RegExp(`^${name} must be a port number, not "87x"`));
  }
});

Deno.test("a refused token is explained by what is wrong in WorldBox's files", async () => {
  await using mod = await startWorldBox();
  using home = scratchHome({
    "BepInEx/config/WorldBoxBridge.cfg": `[Bridge]\nport = ${mod.port}\ntoken =\n`,
    "BepInEx/config/WorldBoxBridge.agents.json": { agents: [{ id: "ai" }] },
  });
  const { stderr } = await connect(home, ["worldbox", JSON.stringify({ folder: home.path })]);
  assert.match(stderr, /\.cfg has no token.*agents\.json:1:\d+.*token/s);
});

Deno.test("a token pasted with spaces around it works", async () => {
  await using mod = await startRimWorld();
  await using bridge = await dial({ rim: { ...mod.entry, token: ` ${mod.token} ` } });
  assert.equal((await bridge.value("rimworld_pause_game")).paused, true);
});
