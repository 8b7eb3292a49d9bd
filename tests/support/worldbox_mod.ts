import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:net";
import { scratchHome } from "./home.ts";
import { noisyPng } from "./pictures.ts";

export const CONFIG_TOKEN = "c".repeat(48);

const integer = { type: "integer" }, string = { type: "string" };
const place = { x: integer, y: integer };

/** Category, then each command with its parameters. */
const COMMANDS = {
  meta: { health: {}, whoami: {}, session_info: {}, turn_advance: {}, objective_status: {} },
  discovery: { list_tiles: {}, list_actors: {}, list_powers: {}, list_speeds: {} },
  read: {
    get_world_state: {},
    get_ui_state: {},
    get_tile: place,
    list_kingdoms: {},
    list_cities: { kingdom_id: integer },
    query_actors: { race: string },
    screenshot: { max_dimension: integer, format: string },
  },
  action: {
    invoke_power: { power_id: string, ...place },
    spawn: { entity_id: string, ...place },
    paint_tile: { tile_id: string, radius: integer, ...place },
  },
  control: {
    pause: {},
    resume: {},
    set_speed: { speed_id: string },
    dismiss_window: {},
    generate_world: { zone_x: integer, zone_y: integer },
    save_world: { folder: string },
    load_world: { path: string, bytes_b64: string },
  },
  bus: { send_message: { to: string, content: string }, recv_messages: { since_seq: integer } },
};

const commands = Object.entries(COMMANDS).flatMap(([category, members]) =>
  Object.entries(members).map(([name, properties]) => ({
    name,
    category,
    description: `${name.replaceAll("_", " ")} in the world`,
    schema: { type: "object", properties, additionalProperties: false },
  }))
);

/**
 * A stand-in for WorldBoxBridge, with its game folder: one request a connection, a body only by
 * Content-Length, no validation, errors that echo the arguments. A behaviour fails by throwing
 * `{code, message}`, and hangs up by throwing `{hangUp: true}`. With `agents`, the token in the
 * config stops working, unless `agentsFileRejected`.
 */
export async function startWorldBox(
  { agents, agentsFileRejected, flatHealth, port = 0, version = "0.6.0" } = {},
) {
  const multi = agents !== undefined && !agentsFileRejected;
  const known = multi ? agents : [{ id: "legacy", token: CONFIG_TOKEN }];
  const mod = {
    calls: [],
    polls: 0,
    tick: 100,
    frozen: false,
    world: { paused: false, people: 9 },
  };
  mod.behaviour = {
    whoami: (_, agent) => ({ agent_id: agent.id }),
    get_world_state: () => ({ paused: mod.world.paused, population_alive: mod.world.people }),
    pause: () => ({ paused: mod.world.paused = true }),
    screenshot: () => ({ width: 8, base64: Buffer.from(noisyPng(8, 8)).toString("base64") }),
  };

  async function answer(head, body) {
    const agent = known.find(({ token }) => head.includes(`: Bearer ${token}\r\n`));
    if (!agent) throw { status: 401, code: "UNAUTHORIZED", message: "Bad token." };
    if (head.startsWith("GET /capabilities")) return { mod_version: version, commands };
    if (head.startsWith("GET /health")) {
      mod.polls++;
      const result = { ok: true, tick: mod.frozen ? mod.tick : ++mod.tick, multi_agent: multi };
      return flatHealth ? result : { ok: true, result };
    }
    const { name, args } = JSON.parse(body);
    mod.lastBody = body;
    mod.calls.push({ name, args, agent: agent.id });
    try {
      return { ok: true, result: await mod.behaviour[name]?.(args, agent) ?? { args } };
    } catch (error) {
      throw { ...error, command: name, args };
    }
  }

  const sockets = new Set();
  const server = createServer((socket) => {
    let bytes = Buffer.alloc(0);
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    socket.on("data", async (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      const start = bytes.indexOf("\r\n\r\n") + 4;
      const head = bytes.toString("latin1", 0, start);
      const length = Number(/content-length: (\d+)/i.exec(head)?.[1] ?? 0);
      if (start < 4 || bytes.length < start + length) return;
      const [status, reply] = await answer(head, bytes.toString("utf8", start, start + length))
        .then(
          (reply) => [200, reply],
          ({ status = 400, ...error }) => [status, { ok: false, error }],
        );
      if (reply.error?.hangUp) return socket.destroy();
      const text = JSON.stringify(reply);
      const size = `Content-Length: ${Buffer.byteLength(text)}`;
      socket.end(`HTTP/1.1 ${status} X\r\n${size}\r\nConnection: close\r\n\r\n${text}`);
    });
  }).listen(port, "127.0.0.1");
  await once(server, "listening");

  mod.port = server.address().port;
  const folder = scratchHome({
    "BepInEx/config/WorldBoxBridge.cfg": "\ufeff[Bridge]\r\n\r\n## Where to listen.\r\n" +
      `# Default value: 8723\r\nport = ${mod.port}\r\nhost = 127.0.0.1\r\ntoken = ${CONFIG_TOKEN}\r\n`,
    ...agents && { "BepInEx/config/WorldBoxBridge.agents.json": { agents } },
  });
  async function close() {
    for (const socket of sockets) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  }
  return Object.assign(mod, {
    folder: folder.path,
    entry: { link: "worldbox", folder: folder.path },
    close,
    async [Symbol.asyncDispose]() {
      await close();
      folder[Symbol.dispose]();
    },
  });
}
