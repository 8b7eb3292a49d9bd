import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:net";

const TOKEN = "0123456789abcdef0123456789abcdef";
const ATTENTION = ["attention/opened", "attention/updated", "attention/cleared"];
const JSON_TYPES = {
  String: "string",
  Byte: "integer",
  Int32: "integer",
  Int64: "integer",
  Boolean: "boolean",
  Mode: "object",
};

/** .NET reads a long exactly. */
const keepLongs = (_, value, { source }) => /^\d{16,}$/.test(source) ? JSON.rawJSON(source) : value;

/** A tool as Lib.GAB lists it. A parameter is `[.NET type, default]`, and required without one. */
export function libGabTool(name, { description = null, parameters = {}, tags, run = () => null }) {
  const list = Object.entries(parameters)
    .map(([name, [type, defaultValue]]) => (
      { name, type, description: null, required: defaultValue === undefined, defaultValue }
    ));
  const properties = list.map((
    { name, type, defaultValue },
  ) => [name, { type: JSON_TYPES[type] ?? "array", default: defaultValue ?? undefined }]);
  const inputSchema = {
    type: "object",
    properties: Object.fromEntries(properties),
    additionalProperties: false,
    required: list.filter(({ required }) => required).map(({ name }) => name),
  };
  return { name, description, inputSchema, parameters: list, outputSchema: {}, tags, run };
}

/**
 * A GABP mod with Lib.GAB's habits: it counts characters for bytes, runs one call at a time on a
 * connection, writes header and body apart with Nagle on, sends both `result` and `error`, and
 * validates nothing. A reply that it cannot write sets `crashed`, as it ends the real game. With `strict` it keeps to the specification instead, and hangs up on a frame
 * that does not.
 */
export async function startGabpMod(options = {}) {
  const { tools = [], channels = [], token = TOKEN, port = 0, strict = false } = options;
  const peers = new Set();
  const mod = {
    token,
    requests: [],
    calls: [],
    attention: null,
    crashed: false,
    peers,
    emit,
    interleave,
    raise,
  };

  const frame = (message) => {
    const body = Buffer.from(JSON.stringify({ v: "gabp/1", ...message }));
    return [`Content-Length: ${body.length}\r\nContent-Type: application/json\r\n\r\n`, body];
  };
  const event = (channel, payload) =>
    frame({ id: crypto.randomUUID(), type: "event", channel, seq: 1, payload });
  function write(channel, parts) {
    for (const { socket, subscribed } of peers) {
      if (subscribed.includes(channel)) { for (const part of parts) socket.write(part); }
    }
  }
  function emit(channel, payload) {
    write(channel, event(channel, payload));
  }
  /** Two threads emit at once. */
  function interleave(channel, first, second) {
    const [a, b] = [event(channel, first), event(channel, second)];
    write(channel, [a[0], b[0], b[1], a[1]]);
  }
  /** Opens attention or merges into it. With `quietly`, as if the event were still on its way. */
  function raise(message, { quietly = false, ...item } = {}) {
    const old = item.attentionId ? null : mod.attention;
    const sample = [...old?.sample ?? [], { level: "error", message }];
    const open = { attentionId: "attn_1", state: "open", blocking: true, ...old, ...item };
    mod.attention = { ...open, summary: message, sample, totalUrgentEntries: sample.length };
    if (!quietly) emit(old ? "attention/updated" : "attention/opened", mod.attention);
  }

  const methods = {
    "session/hello"(params, peer) {
      if (params.token !== token) throw { code: strict ? -32101 : -31000, message: "Bad token" };
      peer.welcomed = true;
      const capabilities = { methods: Object.keys(methods), events: [...channels, ...ATTENTION] };
      return { agentId: "gabp-server", app: { name: "Stand-in", version: "1" }, capabilities };
    },
    "events/subscribe": (params, peer) => ({ subscribed: peer.subscribed = params.channels }),
    "tools/list": () => ({ tools }),
    "tools/call"({ name, parameters, arguments: args = parameters }) {
      mod.calls.push({ name, args });
      return tools.find((tool) => tool.name === name).run(args, mod);
    },
    ...options.methods,
    "attention/current": () => ({ attention: mod.attention }),
    "attention/ack"({ attentionId }) {
      const acknowledged = mod.attention?.attentionId === attentionId;
      if (acknowledged) {
        emit("attention/cleared", { ...mod.attention, state: "cleared" });
        mod.attention = null;
      }
      return { acknowledged, attentionId, currentAttention: mod.attention };
    },
  };

  async function answer(peer, request) {
    mod.requests.push(request);
    const response = {
      id: request.id,
      type: "response",
      ...strict ? {} : { result: null, error: null },
    };
    try {
      if (!peer.welcomed && request.method !== "session/hello") throw { code: -31001 };
      response.result = await methods[request.method](request.params, peer);
    } catch ({ code = -32603, message }) {
      response.error = { code, message };
    }
    for (const part of frame(response)) {
      peer.socket.write(part, (error) => mod.crashed ||= !!error && !strict);
    }
  }

  const server = createServer((socket) => {
    const peer = { socket, subscribed: [], welcomed: false };
    let text = "", turn = Promise.resolve();
    peers.add(peer);
    socket.on("error", () => {}).on("close", () => peers.delete(peer)).on("data", (chunk) => {
      text += chunk;
      for (let header; (header = /^Content-Length: (\d+)\r\n.*\r\n\r\n/.exec(text));) {
        const end = header[0].length + Number(header[1]);
        if (text.length < end) return;
        const request = JSON.parse(text.slice(header[0].length, end), keepLongs);
        text = text.slice(end);
        if (strict && request.type !== "request") socket.destroy();
        else if (strict) answer(peer, request);
        else if (request.type) turn = turn.then(() => answer(peer, request));
      }
    });
  }).listen(port, "127.0.0.1");
  await once(server, "listening");

  async function close() {
    for (const { socket } of peers) socket.destroy();
    await new Promise((resolve) => server.close(resolve));
  }
  const entry = { link: "gabp", port: server.address().port, token };
  return Object.assign(mod, { port: entry.port, entry, close, [Symbol.asyncDispose]: close });
}
