// The links as a built file has them: minified, split, and on the libraries' browser builds.
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import jpeg from "jpeg-js";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BUILT } from "../support/built.ts";
import { startLanguageServer } from "../support/godot_language.ts";
import { GodotToolkit } from "../support/godot_toolkit.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { noise, noisyPng } from "../support/pictures.ts";
import { askingMcp, newClient } from "../support/process.ts";
import { startRimWorld } from "../support/rimworld_mod.ts";
import { until } from "../support/time.ts";
import { UnityMod } from "../support/unity_mod.ts";
import { startWorldBox } from "../support/worldbox_mod.ts";

const path = (file) => fileURLToPath(import.meta.resolve(file));

Deno.test("the built file reaches every kind of game that listens", async (t) => {
  await using rim = await startRimWorld();
  await using box = await startWorldBox();
  using unity = new UnityMod();
  await using godot = new GodotToolkit();
  using user = scratchHome({
    "logs/Player.log": rim.announcement,
    "home/config.jsonc": {
      games: { rim: { link: "gabp", port: rim.port, token: rim.token } },
      allow: ["console"],
      tools: { pin: { box: ["worldbox_get_tile"] } },
    },
  }, "tagalong é #");
  const env = {
    PATH: Deno.env.get("PATH"),
    HOME: user.path,
    USERPROFILE: user.path,
    TAGALONG_HOME: join(user.path, "home"),
    TAGALONG_PORT: `${freePort()}`,
  };
  async function connect(name, link, settings, variables) {
    const args = ["connect", link, JSON.stringify(settings), "--name", name];
    const options = { args, env: { ...env, ...variables }, cwd: user.path };
    const { code, stderr } = await new Deno.Command(BUILT, options).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
  }

  const client = newClient("2025");
  await client.connect(new StdioClientTransport({ command: BUILT, args: ["mcp"], env }));
  await using ai = askingMcp(client, "2025");
  const run = (game, name, args = {}) => ai.call("run_command", { game, name, arguments: args });
  const says = async (...call) => (await run(...call)).content[0].text;
  const arrives = (game) =>
    until(async () => (await ai.json("status", {})).games.some(({ name }) => name === game));
  async function picture(game) {
    const { content } = await run(game, "screenshot");
    const image = content.find(({ type }) => type === "image");
    assert.ok(image?.data.length < 1_000_000, content[0].text);
    return Buffer.from(image.data, "base64");
  }

  await t.step("gabp, by port and token or by a relative path to its log", async () => {
    await arrives("rim");
    assert.match(await says("rim", "rimworld_select_pawn", { pawnName: "Zoë" }), /"Zoë"/);
    assert.match(await says("rim", "rimworld_get_cell_info", { x: 1 }), /bad_arguments/);
    await picture("rim");
    await connect("logged", "gabp", { log: "logs/Player.log" });
    await arrives("logged");
  });

  await t.step("worldbox, by its variable, with a pinned tool and a large JPEG", async () => {
    await connect("box", "worldbox", {}, { WORLDBOX_DIR: box.folder });
    await arrives("box");
    assert.deepEqual(await ai.json("worldbox_get_tile", { x: 1, y: "2" }), {
      args: { x: 1, y: 2 },
    });
    const base64 = Buffer.from(jpeg.encode(noise(1800, 300), 100).data).toString("base64");
    box.behaviour.screenshot = () => ({ base64 });
    assert.equal(jpeg.decode(await picture("box")).width, 1568);
  });

  await t.step("unity-info, with a large PNG", async () => {
    await connect("unity", "unity-info", { port: unity.port });
    await arrives("unity");
    assert.match(await says("unity", "list_text_elements"), /Größe 設定 🎮/);
    unity.picture = noisyPng(1800, 300);
    assert.equal(jpeg.decode(await picture("unity")).width, 1568);
  });

  await t.step("godot, with a wait on one of its watches", async () => {
    const variables = { GODOT_MCP_PROJECT_PATH: godot.project };
    await connect("godot", "godot", { registry: godot.registry }, variables);
    await arrives("godot");
    assert.match(await says("godot", "scene_get_tree"), /main\.tscn/);
    await using language = await startLanguageServer(godot.project);
    godot.data.write("game/a.gd", "an error");
    godot.publish({ lsp_port: language.port });
    assert.match(await says("godot", "lsp_project_diagnostics"), /"severity":"Error"/);
    godot.startGame();
    assert.match(await says("godot", "wait_for", { condition: "connected.game" }), /"met":true/);
    await picture("godot");
  });

  await t.step("a game is launched and stopped", async () => {
    const args = ["run", "-A", "--no-config", path("../support/launched_game.ts")];
    await connect("own", "gabp", { port: freePort(), launch: { command: Deno.execPath(), args } });
    await until(async () => /running and connected/.test(await says(undefined, "launch_game")));
    assert.match(await says("own", "game_about"), /"id":"own"/);
    assert.match(await says(undefined, "stop_game"), /own has stopped/);
  });
});
