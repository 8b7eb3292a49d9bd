import { encode } from "fast-png";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { scratchHome } from "./home.ts";

export const SMALL_PNG = encode({ width: 2, height: 2, data: new Uint8Array(16).fill(200) });

let lastPid = 4000;

/**
 * A stand-in for a Unity game with UnityInfoBridge, quirks included: one request a connection,
 * everything through a main thread that can stall, and silent fallbacks for bad input.
 */
export class UnityMod {
  requests = [];
  texts = ["Play", "Größe 設定 🎮"];
  members = {
    position: "(1.00, 2.50, -3.00)",
    health: 100,
    target: null,
    text: "(1, 2)",
    waves: [3],
  };
  picture = SMALL_PNG;
  /** Writes pictures after the reply, as Unity does when it cannot read the screen at once. */
  lateCaptures = false;
  folder = scratchHome();
  pid = ++lastPid;
  #listener;
  #accepting;
  #connections = new Set();
  #startedAt;
  #stalled;

  constructor({ port = 0, product = "Harbor Life", uptime = 0 } = {}) {
    this.product = product;
    this.#startedAt = performance.now() - uptime * 1000;
    this.#listener = Deno.listen({ hostname: "127.0.0.1", port });
    this.port = this.#listener.addr.port;
    this.#accepting = this.#accept();
  }

  /** Its entry in config.jsonc. */
  get entry() {
    return { link: "unity-info", ports: [this.port] };
  }

  sent(method) {
    return this.requests.filter((it) => it.method === method).map((it) => it.params);
  }

  /** Stops the main thread. Requests wait, and still run once it resumes. */
  stall() {
    this.#stalled = [];
  }

  resume() {
    for (const { run } of this.#stalled.splice(0)) run();
    this.#stalled = undefined;
  }

  /** Lets the mod's own wait run out for the stalled requests. */
  timeOut() {
    const error = { code: -32050, message: "main_thread_timeout", data: { timeout_ms: 15000 } };
    for (const { answer } of this.#stalled) answer({ error });
  }

  /** What happens when the mod's hidden GameObject is destroyed. */
  stopListening() {
    this.#listener[Symbol.dispose]();
  }

  /** Resolves once its port is free. */
  exit() {
    this.stopListening();
    for (const connection of this.#connections) connection[Symbol.dispose]();
    return this.#accepting;
  }

  [Symbol.dispose]() {
    this.exit();
    this.folder[Symbol.dispose]();
  }

  async #accept() {
    for await (const connection of this.#listener) {
      this.#connections.add(connection);
      this.#serve(connection).catch(() => {}).finally(() => {
        this.#connections.delete(connection);
        connection[Symbol.dispose]();
      });
    }
  }

  async #serve(connection) {
    const chunks = [];
    while (chunks.at(-1)?.at(-1) !== 10) {
      const chunk = Buffer.allocUnsafe(4000);
      const count = await connection.read(chunk);
      if (count === null) return;
      chunks.push(chunk.subarray(0, count));
    }
    const { id, method, params } = JSON.parse(Buffer.concat(chunks).toString(), rewriteDates);
    this.requests.push({ method, params });
    const reply = await new Promise((answer) => {
      const run = () => answer(this.#run(method, params));
      this.#stalled ? this.#stalled.push({ run, answer }) : run();
    });
    let bytes = Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", id: String(id), ...reply })}\n`);
    while (bytes.length) bytes = bytes.subarray(await connection.write(bytes));
  }

  #run(method, params) {
    try {
      if (!this.methods[method]) fail("method_not_found", { method });
      return { result: this.methods[method](params) };
    } catch (error) {
      return { error };
    }
  }

  methods = {
    ping: ({ include_runtime }) => ({
      status: "ok",
      bridge: "UnityInfoBridge",
      runtime: include_runtime ? this.methods.get_runtime_summary() : undefined,
    }),
    get_capabilities: () => ({ methods: Object.keys(this.methods) }),
    get_runtime_summary: () => ({
      process_name: "Game",
      process_id: this.pid,
      product_name: this.product,
      active_scene: "Harbor",
      time_since_startup: (performance.now() - this.#startedAt) / 1000,
    }),
    list_scenes: () => list([{ name: "Harbor", handle: -76 }]),
    get_scene_hierarchy: () => ({ scene_name: "Harbor", scene_handle: -76, roots: [] }),
    snapshot_scene: () => ({ scene: { name: "Harbor", handle: -76 }, roots: [] }),
    resolve_instance_id: ({ instance_id }) =>
      instance_id === 7 ? { kind: "GameObject" } : fail("object_not_found", { instance_id }),
    get_component_fields: () => ({ component: {}, fields: this.members }),
    search_component_fields: ({ component_type }) =>
      list(
        component_type && component_type !== "UnityEngine.UI.Slider"
          ? []
          : [{ field_name: "offset", field_value: "(0.50, 1.00)" }],
      ),
    list_text_elements: ({ scene_name = "Harbor", component_types, limit }) => {
      const shown = scene_name === "Harbor" &&
        component_types.some((type) => ["*", "UnityEngine.UI.Text"].includes(type));
      return list(this.texts.slice(0, shown ? limit : 0).map((text) => ({ text })));
    },
    search_text: (params) =>
      list(this.methods.list_text_elements(params).items.filter((it) => it.text === params.query)),
    set_gameobject_active: ({ active }) => ({ active_after_self: this.members.active = active }),
    set_text: ({ text }) => {
      if (!text) fail("invalid_params", "Missing required param: text");
      return { after_text: this.members.text = text.trimEnd() };
    },
    set_component_member: ({ member_name, value }) => {
      const before = this.members[member_name];
      if (member_name === "target") value = (value?.instance_id ?? value) === 7 ? { id: 7 } : null;
      if (member_name === "position") {
        const parts = [..."xyz"].map((part, i) => value[Array.isArray(value) ? i : part] ?? 0);
        if (parts.some(Array.isArray)) fail("member_write_failed", { error: "Cannot cast JArray" });
        value = `(${parts.map((part) => part.toFixed(2)).join(", ")})`;
      }
      const member_type = member_name === "text" ? "System.String" : "UnityEngine.Something";
      return { write_result: { member_type, before, after: this.members[member_name] = value } };
    },
    capture_screenshot: ({ output_path: name, overwrite = true }) => {
      const output_path = resolve(this.folder.path, extname(name) ? name : `${name}.png`);
      if (!overwrite && existsSync(output_path)) fail("file_exists", { output_path });
      Deno.mkdirSync(dirname(output_path), { recursive: true });
      const write = (bytes) => Deno.writeFileSync(output_path, bytes);
      write(this.lateCaptures ? this.picture.subarray(0, 20) : this.picture);
      if (this.lateCaptures) setTimeout(write, 20, this.picture);
      return { output_path, frame: 9, file_ready: !this.lateCaptures };
    },
  };
}

/** As Json.NET does with all text that it reads. */
function rewriteDates(_, value) {
  return typeof value === "string" ? value.replace(/^(\d+)-(\d+)-(\d+)T/, "$2/$3/$1 ") : value;
}

function list(items) {
  return { items, count: items.length };
}

function fail(message, data) {
  throw { code: -32011, message, data };
}
