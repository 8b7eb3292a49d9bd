// A client and a mod that cost as little as they can, so that the server's own time shows.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { RUN_BUNDLE } from "../../app/executable.ts";
import { bundle, deno } from "../../release/bundle.ts";
import { RawMod } from "../support/raw_mod.ts";

/** The command lines of the floor and of Tagalong, each bundled, and run as the offline build is. */
export async function bundles(folder) {
  await deno("bundle", "--minify", "--outdir", folder, "tests/bench/floor.ts");
  await bundle("main.ts", folder);
  const run = (name) => [Deno.execPath(), ...RUN_BUNDLE, join(folder, name)];
  return { floor: run("floor.js"), tagalong: run("main.js") };
}

/** Starts a stdio MCP server and resolves once it has listed its tools. */
export async function startServer([command, ...args], { home, port }) {
  const place = { TAGALONG_HOME: home.path, TAGALONG_PORT: `${port}`, CU_MCP_HTTP_PORT: `${port}` };
  const child = spawn(command, args, {
    env: { ...Deno.env.toObject(), ...place },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const waiting = new Map();
  let count = 0;
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith("{")) return;
    const { id, result, error } = JSON.parse(line);
    waiting.get(id)?.(result ?? { isError: true, error });
    waiting.delete(id);
  });
  const write = (message) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const ask = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++count, resolve);
      write({ id: count, method, params });
    });
  await ask("initialize", INITIALIZE);
  write({ method: "notifications/initialized" });
  const { tools } = await ask("tools/list", {});
  return {
    tools,
    pid: child.pid,
    ask,
    call: async (name, args = {}) => succeeded(await ask("tools/call", { name, arguments: args })),
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await new Promise((resolve) => child.once("exit", resolve));
    },
  };
}

const INITIALIZE = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "bench", version: "1" },
};

function succeeded(result) {
  if (result.isError) throw new Error(JSON.stringify(result));
  return result.content[0].text;
}

/** An MCP session over HTTP. */
export async function openSession(url, token) {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  let count = 0;
  async function ask(method, params) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: ++count, method, params });
    const response = await fetch(`${url}/mcp`, { method: "POST", headers, body });
    headers["mcp-session-id"] ??= response.headers.get("mcp-session-id");
    const text = await response.text();
    return JSON.parse(text.slice(text.indexOf("{"))).result;
  }
  await ask("initialize", INITIALIZE);
  return {
    call: async (name, args = {}) => succeeded(await ask("tools/call", { name, arguments: args })),
  };
}

/** A mod that confirms each order at once. The floor has no hello, so it takes `greets: false`. */
export async function startMod(port, { greets = true, hello, result = { used: true } } = {}) {
  const mod = new RawMod(`http://127.0.0.1:${port}`);
  if (greets) await mod.greet(hello);
  const stop = new AbortController();
  // One POST at a time, as the protocol asks.
  let posting = Promise.resolve();
  const send = (type, data) => posting = posting.then(() => mod.send(type, data)).catch(() => {});
  const heartbeat = greets && setInterval(() => send("state_update", {}), 1000);
  (async () => {
    while (true) {
      for (const { seq, data } of await mod.poll({ signal: stop.signal })) {
        mod.ack = seq;
        send("order_result", { id: data.id, success: true, result });
      }
    }
  })().catch(() => {});
  return {
    send,
    [Symbol.dispose]() {
      clearInterval(heartbeat);
      stop.abort();
    },
  };
}

/** Resident megabytes, and CPU milliseconds so far, of a process on Linux. */
export function usage(pid) {
  const [, kilobytes] = Deno.readTextFileSync(`/proc/${pid}/status`).match(/VmRSS:\s*(\d+)/);
  const nanoseconds = [...Deno.readDirSync(`/proc/${pid}/task`)]
    .map(({ name }) => parseInt(Deno.readTextFileSync(`/proc/${pid}/task/${name}/schedstat`)));
  return { megabytes: kilobytes / 1024, cpu: nanoseconds.reduce((a, b) => a + b) / 1e6 };
}
