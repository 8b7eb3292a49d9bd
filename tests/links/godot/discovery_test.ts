import assert from "node:assert/strict";
import { join } from "node:path";
import link from "../../../links/godot/mod.ts";
import { startBridge } from "../../support/bridge.ts";
import { dial, problem } from "../../support/dialling.ts";
import { GodotToolkit } from "../../support/godot_toolkit.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { tagalong } from "../../support/process.ts";
import { until } from "../../support/time.ts";
import { test } from "./with_godot.ts";

const player = { node_path: "/root/Main/Player" };
const NO_SUCH_PID = 2 ** 31 - 4;

const waitingFor = (godot) =>
  startBridge({ files: { "config.jsonc": { games: { godot: godot.entry } } } });

test("a playtest is part of the same game, and takes calls once game_start returns", async (bridge) => {
  assert.match(await bridge.fails("no_game", "runtime_get_script_vars", player), /game_start/);
  for (let round = 0; round < 2; round++) {
    assert.equal((await bridge.value("game_start")).runtime_ready, true);
    await bridge.connect().value("runtime_get_script_vars", player);
    await bridge.value("game_stop");
    assert.equal((await bridge.value("connection_status")).game, false);
  }
  assert.deepEqual(
    bridge.core.games.events.after(0).map(({ type }) => type),
    [
      "game_connected",
      "runtime_connected",
      "runtime_closed",
      "runtime_connected",
      "runtime_closed",
    ],
  );
});

test(
  "after game_start, calls go to the new game and not one that ran before",
  async (bridge, godot) => {
    const earlier = godot.game;
    await bridge.value("game_start");
    await bridge.value("runtime_get_script_vars", player);
    assert.deepEqual([earlier.requests.length, godot.game.requests.length], [0, 1]);
  },
  { playing: true },
);

test("a game that halts or ends as it starts says so at once", async (bridge, godot) => {
  godot.launch = () => godot.debugState.breaked = true;
  assert.match(await bridge.fails("failed", "game_start"), /halted in the debugger/);
  const states = [{ active: true }, { active: false }];
  godot.editorMethods["debug.state"] = () => states.shift();
  assert.match(await bridge.fails("failed", "game_start"), /ended at once/);
});

test(
  "a game that halted before its handshake leaves its log to the editor",
  async (bridge, godot) => {
    using silent = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    godot.debugState.breaked = true;
    godot.publish({ runtime_port: silent.addr.port, runtime_pid: Deno.pid });
    const [message, { lines }] = await Promise.all([
      bridge.fails("game_frozen", "runtime_get_script_vars", player),
      bridge.value("debugger_get_log"),
    ]);
    assert.match(message, /debug_continue/);
    assert.deepEqual(lines, ["from disk"]);
  },
);

test("a restarted editor is found again, with its new token", async (bridge, godot) => {
  await godot.editor.kill();
  await until(() => !bridge.core.games.all.length);
  godot.openEditor();
  await bridge.game("godot");
  await bridge.value("scene_get_tree");
});

test("another project never takes the place of one that closed", async (bridge, godot) => {
  await using other = new GodotToolkit();
  const row = { port: other.editor.port, pid: Deno.pid, token_path: other.tokenPath };
  godot.publish({ pid: NO_SUCH_PID }, { [other.project]: row });
  await godot.editor.kill();
  await problem(bridge, /is not open/);
  assert.deepEqual(other.editor.tokens, []);
});

Deno.test("a game with no editor is reached, and an editor can join it", async () => {
  await using godot = new GodotToolkit({ editor: false });
  godot.startGame();
  await using bridge = await dial({ godot: godot.entry });
  assert.match(await bridge.fails("no_game", "scene_get_tree"), /needs the editor/);
  godot.extensions = [{ method: "notes.list" }];
  godot.openEditor();
  await bridge.value("scene_get_tree");
  await bridge.value("runtime_get_script_vars", player);
  assert.ok((await bridge.game()).findAction("notes_list"));
});

Deno.test("no token goes to a dead process's port, and no other file goes as one", async () => {
  await using godot = new GodotToolkit();
  godot.publish({ pid: NO_SUCH_PID });
  await using bridge = waitingFor(godot);
  await problem(bridge, /No Godot project is open/);
  godot.publish({ token_path: join(godot.project, "project.godot") });
  await problem(bridge, /no token in/);
  assert.deepEqual(godot.editor.tokens, []);
  godot.data.write("wrong", "0".repeat(64));
  godot.publish({ token_path: join(godot.data.path, "wrong") });
  await problem(bridge, /invalid token/);
});

Deno.test("discovery takes the one open project, and does not guess between two", async () => {
  await using godot = new GodotToolkit();
  const { registry } = godot;
  const { project } = await link.discover({ registry });
  assert.equal(project.toLowerCase(), godot.project.replaceAll("\\", "/").toLowerCase());
  godot.publish({}, { "/other": { port: godot.editor.port, pid: Deno.pid }, "/odd": 7 });
  await assert.rejects(link.discover({ registry }), /Set "project".*"\/other"/);
  Deno.renameSync(join(registry, "projects.json"), join(registry, "projects.json.bak"));
  const file = join(godot.project, "project.godot");
  assert.equal((await link.discover({ registry, project: file })).project, project);
});

Deno.test("a project is found through a link to its folder", async () => {
  await using godot = new GodotToolkit();
  const alias = join(godot.data.path, "alias");
  Deno.symlinkSync(godot.project, alias, { type: "junction" });
  await link.discover({ registry: godot.registry, project: alias });
});

Deno.test("a damaged registry is named, and a pinned port does without it", async () => {
  await using godot = new GodotToolkit();
  const { registry, project, tokenPath: token_path } = godot;
  Deno.writeTextFileSync(join(registry, "projects.json"), '{"by_path": {');
  await assert.rejects(link.discover({ registry }), /projects\.json is damaged/);
  await assert.rejects(link.discover({ registry, project }), /projects\.json is damaged/);
  await link.discover({ registry, token_path, editor_port: godot.editor.port });
});

Deno.test("tagalong connect follows the old server's variables, and no proxy's", async () => {
  await using godot = new GodotToolkit();
  using home = scratchHome();
  const env = {
    GODOT_MCP_EDITOR_PORT: String(godot.editor.port),
    GODOT_MCP_TOKEN_PATH: godot.tokenPath,
    HTTP_PROXY: `http://127.0.0.1:${freePort()}`,
    NO_PROXY: "",
    no_proxy: "",
  };
  const settings = JSON.stringify({ registry: home.path });
  const { code, stderr } = await tagalong(["connect", "godot", settings], {
    home,
    port: freePort(),
    env,
  });
  assert.equal(code, 0, stderr);
  assert.equal(godot.editor.tokens.length, 1);
});
