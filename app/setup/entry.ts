/** What Tagalong's entry in a client's settings should be, given what it is now. */
import { mergePatch, removePaths } from "../../core/games/state.ts";
import type { Fields } from "../../lib/json.ts";
import type { Client, Server } from "./clients.ts";

/** The keys of a server that is reached by address. Codex refuses its whole file for one beside `command`. */
const HTTP_KEYS = [
  "type",
  "url",
  "httpUrl",
  "headers",
  "headersHelper",
  "http_headers",
  "http_headers_helper",
  "env_http_headers",
  "bearer_token",
  "bearer_token_env_var",
  "auth",
  "authProviderType",
  "oauth",
  "oauth_resource",
];

/** What the player added to an earlier entry stays, `--read-only` above all. */
export function updatedEntry(client: Client, server: Server, old: Fields = {}): Fields {
  // The player chose HTTP, perhaps with a token of fewer rights.
  if (!old.command && isAddressOf(server.port, old.url ?? old.httpUrl)) return old;
  const { command, env } = server;
  const misread = [...command, ...Object.values(env)].find((it) => client.expands?.test(it));
  if (misread) {
    throw new Error(`the app would read part of ${misread} as a variable. Use another folder.`);
  }
  const words = [old.command, old.args].flat().filter((word) => typeof word === "string");
  const flags = words.includes("mcp") ? words.slice(words.indexOf("mcp") + 1) : [];
  const entry = client.entry({ ...server, command: [...command, ...flags] });
  const stale = HTTP_KEYS.filter((key) => old[key] !== "stdio").map((key) => [key]);
  if (Array.isArray(entry.command)) stale.push(["args"]);
  // An earlier port would otherwise outlast a return to the default one.
  stale.push(["env", "TAGALONG_PORT"], ["environment", "TAGALONG_PORT"]);
  return mergePatch(removePaths(old, stale), entry);
}

export function switchedOn(entry: Fields): Fields {
  return {
    ...entry,
    ...entry.enabled === false && { enabled: true },
    ...entry.disabled === true && { disabled: false },
  };
}

function isAddressOf(port: number, url: unknown): boolean {
  return new RegExp(`^http://(127\\.0\\.0\\.1|localhost):${port}/mcp$`).test(String(url));
}
