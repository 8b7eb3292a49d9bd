import { Client as ModernClient } from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernTransport } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { selfCommand } from "../../app/executable.ts";

/** How to run `tagalong ARGS` in a home folder and on a port. */
export function commandLine(args, { home, port, env }) {
  const [command, ...rest] = selfCommand(...args);
  const place = { TAGALONG_HOME: home.path, TAGALONG_PORT: String(port), NO_COLOR: "1" };
  return { command, args: rest, env: { ...Deno.env.toObject(), ...place, ...env } };
}

export function spawnTagalong(args, place) {
  const { command, ...options } = commandLine(args, place);
  return new Deno.Command(command, { ...options, stdin: "piped", stdout: "piped", stderr: "piped" })
    .spawn();
}

/** Runs `tagalong ARGS` to its end. */
export async function tagalong(args, place) {
  const child = spawnTagalong(args, place);
  await child.stdin.close();
  const { code, stdout, stderr } = await child.output();
  return {
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  };
}

export const IDENTITY = { name: "tests", version: "1" };

export function newClient(revision) {
  if (revision === "2025") return new LegacyClient(IDENTITY);
  return new ModernClient(IDENTITY, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
}

/** Shorthand for what tests ask of an MCP client. */
export function askingMcp(client, revision) {
  const call = (name, args, options) =>
    revision === "2025"
      ? client.callTool({ name, arguments: args }, undefined, options)
      : client.callTool({ name, arguments: args }, options);
  async function text(name, args, options) {
    const { content, isError } = await call(name, args, options);
    assert.ok(!isError, content[0].text);
    return content[0].text;
  }
  return {
    client,
    call,
    text,
    /** The result as JSON, without the events that follow it. */
    json: async (name, args) => JSON.parse((await text(name, args)).split("\n")[0]),
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** A real MCP client, of revision "2025" or "2026", on a `tagalong mcp` process of its own. */
export async function startMcp({ revision = "2025", args = [], ...place }) {
  const Transport = revision === "2025" ? LegacyTransport : ModernTransport;
  const transport = new Transport(commandLine(["mcp", ...args], place));
  const client = newClient(revision);
  await client.connect(transport);
  return { ...askingMcp(client, revision), pid: transport.pid };
}
