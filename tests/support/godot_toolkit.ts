import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { scratchHome } from "./home.ts";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const READS = /\.(get_|list|state|read|screenshot)/;
const ON_SCENE = /^(node\.|scene\.get_tree)/;

/** JSON as Godot writes it: most control characters raw, and a vertical tab as `\v`. */
export function godotJson(value) {
  return JSON.stringify(value).replace(
    /\\u00([01].)|\\./g,
    (escape, hex) => !hex ? escape : hex === "0b" ? "\\v" : String.fromCharCode(parseInt(hex, 16)),
  );
}

export function envelope(body) {
  const nonce = randomBytes(4).toString("hex");
  const text = typeof body === "string" ? body : godotJson(body);
  return `<untrusted-${nonce} kind="some" source="where">\n${text}\n</untrusted-${nonce}>`;
}

/** One of the toolkit's two WebSocket servers. */
class Server {
  requests = [];
  tokens = [];
  sockets = new Set();

  constructor(token, greeting, receive) {
    this.server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      const { socket, response } = Deno.upgradeWebSocket(request);
      const send = (message) =>
        socket.readyState === WebSocket.OPEN && socket.send(godotJson(message));
      socket.onclose = () => this.sockets.delete(socket);
      socket.onmessage = ({ data }) => {
        if (data.length > 1024 * 1024) return socket.close(4009);
        const message = JSON.parse(data);
        if (this.sockets.has(socket)) {
          this.requests.push(message);
          return receive(message, send);
        }
        this.tokens.push(message.auth);
        if (message.auth !== token) return socket.close(4008, "invalid token");
        this.sockets.add(socket);
        send({ authed: true, ...greeting });
      };
      return response;
    });
    this.port = this.server.addr.port;
  }

  sent(method) {
    return this.requests.filter((it) => it.method === method).map((it) => it.params);
  }

  broadcast(notification, params) {
    for (const socket of this.sockets) socket.send(godotJson({ notification, params }));
  }

  /** As if killed: the registry keeps its row. */
  kill() {
    for (const socket of this.sockets) socket.close();
    return this.server.shutdown();
  }
}

/**
 * A stand-in for a Godot project with the MCP Toolkit, quirks included: its registry and token,
 * invalid JSON, envelopes, the editor's queue and scene lease, and a game that can halt.
 */
export class GodotToolkit {
  data = scratchHome({ "game/project.godot": '[application]\r\nconfig/name="My: Game"\r\n' });
  project = Deno.realPathSync(join(this.data.path, "game"));
  registry = join(this.data.path, "godot-mcp-toolkit");
  editor;
  game;
  /** Methods that have run, in order. */
  ran = [];
  /** The scene in which each `node.set_property` landed. */
  edited = [];
  extensions = [];
  variables = { health: 100 };
  frontScene = "res://main.tscn";
  /** What Godot logs for each scene that it cannot load, and that `scene.open` still accepts. */
  brokenScenes = {};
  /** Pictures of more detail than this are too large for the socket. */
  fittingDetail = "full";
  /** Set to keep `game.start` from bringing up a game. */
  launch = () => setTimeout(() => this.startGame(), 5);
  debugState = { active: false, breaked: false };
  #key = Deno.build.os === "linux"
    ? this.project
    : this.project.replaceAll("\\", "/").toLowerCase();
  #tokenFile = join(
    "godot/app_userdata/My- Game/addons/godot_mcp_toolkit",
    `project_instance_${
      createHash("sha256").update(this.#key).digest("hex").slice(0, 12)
    }/mcp_token`,
  );
  #token;
  #servers = [];
  #tiedScene;
  #queue = [];
  #errors = [];
  #leaseTimers = new Map();
  #mutating = false;
  #unread = [];

  constructor({ editor = true, version = "4.6.3" } = {}) {
    this.version = version;
    this.#newToken();
    if (editor) this.openEditor();
  }

  /** Its entry in config.jsonc. */
  get entry() {
    return { link: "godot", registry: this.registry };
  }

  get tokenPath() {
    return join(this.data.path, this.#tokenFile);
  }

  openEditor() {
    this.#newToken();
    const greeting = { godot_version: this.version, headless: false };
    this.editor = this.#serve(greeting, (message, send) => this.#inEditor(message, send));
    this.publish();
  }

  startGame() {
    this.game = this.#serve({}, (message, send) => this.#inGame(message, send));
    this.publish();
  }

  publish(changes, otherRows) {
    const row = {
      port: this.editor?.port ?? -1,
      token_path: this.editor ? this.tokenPath : "",
      pid: Deno.pid,
      runtime_port: this.game?.port ?? null,
      runtime_pid: this.game ? Deno.pid : null,
      ...changes,
    };
    const text = JSON.stringify({ by_path: { [this.#key]: row, ...otherRows } });
    this.data.write("godot-mcp-toolkit/projects.json", text.replace(/(port":-?\d+)/g, "$1.0"));
  }

  /** Another client's change takes the editor's one lane, until the returned function is called. */
  occupy() {
    this.#mutating = true;
    return () => this.#next();
  }

  async [Symbol.asyncDispose]() {
    this.#leaseTimers.forEach((timer) => clearTimeout(timer));
    await Promise.all(this.#servers.map((server) => server.kill()));
    this.data[Symbol.dispose]();
  }

  editorMethods = {
    "extensions.list": () => ({ commands: this.extensions }),
    "extensions.refresh": () => ({ commands: this.extensions }),
    "project.get_settings": () => ({
      settings: envelope({ "mcp_toolkit/limits/ws_buffer_kb": 512 }),
    }),
    "scene.open": ({ file_path }) => {
      this.#tiedScene = file_path;
      this.#showTiedScene();
      return { path: file_path };
    },
    "scene.get_tree": () => ({ tree: envelope({ name: this.frontScene, children: [] }) }),
    "script.read": () => ({ content: envelope('print("\x1b[31m\v\\v")') }),
    "editor.get_console": ({ level_filter = [], since_id = -1 }) =>
      Array.isArray(level_filter)
        ? { entries: envelope(this.#errors.slice(since_id + 1)), next_id: this.#errors.length - 1 }
        : failure("INTERNAL"),
    "editor.screenshot": (params) => this.#picture(params, 1),
    "debugger.get_log": () => ({ lines: ["from disk"] }),
    "debug.state": () => this.debugState,
    "folder.create": ({ path }) => ({ path }),
    "node.get_property": () => ({ value: this.frontScene }),
    "node.set_property": ({ batch = [] }) => {
      this.edited.push(this.frontScene);
      const results = batch.map((it) => it.node_path === "." ? {} : { error: "node not found" });
      return { results, failed: results.filter((it) => it.error).length || undefined };
    },
    "tileset.edit_physics": () => ({ tiles_modified: 0, errors: ["tiles[0]: not found"] }),
    "game.start": () => {
      this.debugState.active = true;
      this.launch?.();
      return { runtime_ready: false };
    },
    "game.stop": () => {
      this.game.kill();
      this.editor.broadcast("game_stopped");
      return { was_running: true };
    },
    "debug.continue": () => {
      this.debugState.breaked = false;
      for (const read of this.#unread.splice(0)) read();
    },
  };

  gameMethods = {
    "runtime.get_script_vars": () => ({
      variables: Object.entries(this.variables).map(([name, value]) => ({ name, value })),
    }),
    "runtime.set_property": ({ property, value }) => ({
      new_value: this.variables[property] = value,
    }),
    "runtime.screenshot": (params) => this.#picture(params, 2),
    "debugger.get_log": () => ({ lines: envelope([{ level: "info", message: "live" }]) }),
    "execute.code": () => ({ result: 2 }),
    "input.simulate": ({ events, summary = true }) => {
      const results = events.map(({ event_data }) =>
        event_data?.node_path === "Nope"
          ? { dispatched: false, error: "no node" }
          : { dispatched: true }
      );
      return summary ? { last_event: results.at(-1) } : { results };
    },
  };

  #showTiedScene() {
    const message = this.brokenScenes[this.#tiedScene];
    if (message) this.#errors.push({ message });
    else if (this.#tiedScene.endsWith(".tscn")) this.frontScene = this.#tiedScene;
  }

  #newToken() {
    this.data.write(this.#tokenFile, this.#token = randomBytes(32).toString("hex"));
  }

  #serve(greeting, receive) {
    this.#servers.push(new Server(this.#token, greeting, receive));
    return this.#servers.at(-1);
  }

  #picture({ image_detail = "full" }, width) {
    if (image_detail !== this.fittingDetail) return failure("RESPONSE_TOO_LARGE");
    return { image_base64: PNG, width };
  }

  #inEditor({ id, method, params }, send) {
    const notify = (method) => send({ jsonrpc: "2.0", method, params: { request_id: id } });
    const run = () =>
      this.#answer(this.editorMethods, { id, method, params }, send, { success: true });
    if (method === "_cancel") {
      this.#queue = this.#queue.filter((it) => it.id !== params.request_id);
      clearTimeout(this.#leaseTimers.get(params.request_id));
    } else if (ON_SCENE.test(method) && this.#tiedScene && this.#tiedScene !== this.frontScene) {
      notify("_queued");
      // When the lease lapses, the request runs on whichever scene is then in front.
      this.#leaseTimers.set(id, setTimeout(() => (this.#showTiedScene(), run()), 8000));
    } else if (READS.test(method) || ["echo", "scene.open"].includes(method)) {
      run();
    } else {
      this.#queue.push({ id, run: () => (notify("_executing"), run()) });
      this.#mutating ? notify("_queued") : this.#next();
    }
  }

  async #next() {
    this.#mutating = true;
    while (this.#queue.length) await this.#queue.shift().run();
    this.#mutating = false;
  }

  #inGame(message, send) {
    const read = () => this.#answer(this.gameMethods, message, send);
    this.debugState.breaked ? this.#unread.push(read) : read();
  }

  async #answer(methods, { id = null, method, params }, send, base) {
    if (method === "echo") return send({ id, result: params });
    if (!methods[method]) {
      return send({ id, error: { code: -32601, message: `Method not found: ${method}` } });
    }
    this.ran.push(method);
    try {
      send({ id, result: { ...base, ...await methods[method](params) } });
    } catch (error) {
      send({ id, error });
    }
  }
}

export function failure(code, error = "it went wrong") {
  return { success: false, code, error, hint: "Try otherwise." };
}
