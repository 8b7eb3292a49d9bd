import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { MOD_FILES } from "../../bridge-plugin/luanti/mod.ts";
import { freePort, scratchHome } from "./home.ts";
import { startMcp } from "./process.ts";
import { until } from "./time.ts";

/** LUANTI_SERVER names another build to test. */
const SERVER = Deno.env.get("LUANTI_SERVER") ?? "/usr/games/minetestserver";
export const hasLuanti = existsSync(SERVER);
/** VOXELIBRE names a folder that holds that game, which needs a newer server than Debian 12's. */
const VOXELIBRE = Deno.env.get("VOXELIBRE");
export const hasVoxeLibre = VOXELIBRE !== undefined;

/** Stone up to y=8, so that feet rest at 8.5, in the cell at y=9. */
export const FLAT = {
  mg_name: "flat",
  mg_flags: "nocaves,nodungeons,light,nodecorations,nobiomes,noores",
  static_spawnpoint: "0,9,0",
};

export const toConf = (settings) =>
  Object.entries(settings).map(([name, value]) => `${name} = ${value}\n`).join("");

/** Starts a program whose only environment is `env`, so that no proxy captures its requests. */
export function launch(program, args, env) {
  const child = spawn(program, args, { env: { PATH: Deno.env.get("PATH"), ...env } });
  const exited = once(child, "exit");
  const process = {
    child,
    output: "",
    async stop() {
      child.kill();
      await exited;
    },
  };
  for (const pipe of [child.stdout, child.stderr]) pipe.on("data", (it) => process.output += it);
  return process;
}

async function freeUdpPort() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  socket.close();
  return port;
}

/**
 * A real Luanti server in a world of its own, with the shipped mod and the probe. Among the
 * settings, `game: "voxelibre"` plays that in place of Minetest Game.
 */
export async function startLuanti(url, { game = "minetest_game", ...settings } = FLAT, files = {}) {
  const port = await freeUdpPort();
  const mod = Object.entries(MOD_FILES).map((
    [it, text],
  ) => [`world/worldmods/tagalong/${it}`, text]);
  const folder = scratchHome({
    ...Object.fromEntries(mod),
    ...files,
    "server.conf": toConf({
      bind_address: "127.0.0.1",
      ipv6_server: false,
      port,
      prometheus_listener_address: "127.0.0.1:0",
      "secure.http_mods": "tagalong",
      "tagalong.url": url,
      "tagalong.owner": "human",
      enable_damage: true,
      fixed_map_seed: 1,
      time_speed: 0,
      world_start_time: 12000,
      ...settings,
    }),
  }, "tagalong-luanti-");
  const path = (name) => join(folder.path, name);
  cpSync(new URL("luanti_probe", import.meta.url), path("world/worldmods/probe"), {
    recursive: true,
  });
  if (game === "voxelibre") {
    assert.ok(VOXELIBRE, "Set VOXELIBRE to the folder that holds the game.");
    Deno.mkdirSync(path(".minetest/games"), { recursive: true });
    Deno.symlinkSync(VOXELIBRE, path(".minetest/games/voxelibre"));
  }
  let server, asking = Promise.resolve();

  async function ask(code) {
    folder.write("world/question.tmp", code);
    Deno.renameSync(path("world/question.tmp"), path("world/question.lua"));
    await until(() => {
      assert.equal(server.child.exitCode, null, `The server has stopped:\n${server.output}`);
      return existsSync(path("world/answer.json"));
    }, { what: `the probe to run ${code}`, seconds: 180 });
    const { ok, value } = JSON.parse(Deno.readTextFileSync(path("world/answer.json")));
    Deno.removeSync(path("world/answer.json"));
    assert.ok(ok, value);
    return value;
  }

  const luanti = {
    port,
    folder,
    /** Runs Lua in the server, with the probe's helpers in scope, and gives what it returns. */
    lua: (code) => asking = asking.catch(() => {}).then(() => ask(code)),
    until: (code, seconds = 60) =>
      until(() => luanti.lua(`return ${code}`), { what: code, seconds }),
    position: () => luanti.lua("return companion():get_pos()"),
    health: () => luanti.lua("return companion():get_hp()"),
    bag: () => luanti.lua("return counts(bag())"),
    log: () => server.output,
    async start() {
      const flags = { config: path("server.conf"), world: path("world"), logfile: path("log.txt") };
      const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
      server = launch(SERVER, [...args, "--gameid", game], { HOME: folder.path });
      await luanti.lua("return true");
    },
    stop: () => server.stop(),
    async [Symbol.asyncDispose]() {
      await server.stop();
      folder[Symbol.dispose]();
    },
  };
  await luanti.start().catch(async (error) => {
    await luanti[Symbol.asyncDispose]();
    throw error;
  });
  return luanti;
}

/** A real MCP client, `tagalong mcp` and a real server, connected. */
export async function startPlaying(settings, files) {
  await using stack = new AsyncDisposableStack();
  const place = { home: stack.use(scratchHome()), port: freePort() };
  const ai = stack.use(await startMcp(place));
  const luanti = stack.use(await startLuanti(`http://127.0.0.1:${place.port}`, settings, files));
  const connected = () =>
    until(async () => !(await ai.call("get_game_state", {})).isError, { seconds: 60 });
  await connected();

  /** The reply to any command or action, however long it runs. */
  async function reply(name, args = {}) {
    let { content: [{ text }], isError } = await ai.call("run_command", { name, arguments: args });
    const order = text.match(/^\w+ is still running.*? wait_for \{"order": "(.+?)"/)?.[1];
    while (order && /still running|"met":false/.test(text.split("\n")[0])) {
      ({ content: [{ text }], isError } = await ai.call("wait_for", { order, timeout: 40 }));
    }
    text = text.split("\n")[0];
    return { text: order && !isError ? JSON.stringify(JSON.parse(text).result) : text, isError };
  }

  const owned = stack.move();
  return {
    ai,
    luanti,
    place,
    connected,
    /** The result of what must succeed. */
    async run(name, args) {
      const { text, isError } = await reply(name, args);
      assert.ok(!isError, `${name}: ${text}`);
      return /^[[{]/.test(text) ? JSON.parse(text) : text;
    },
    async refused(name, args, reason) {
      const { text, isError } = await reply(name, args);
      assert.ok(isError, `${name} gave ${text}`);
      assert.match(text, reason);
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}

export function assertNear(position, [x, y, z], within = 0.6) {
  const gap = Math.hypot(position.x - x, position.y - y, position.z - z);
  assert.ok(gap <= within, `${JSON.stringify(position)} is ${gap} from ${[x, y, z]}`);
}
