import envPaths from "env-paths";
import { resolve } from "node:path";
import { quote, TagalongError } from "../../lib/errors.ts";
import { DEFAULT_PORT } from "../../links/long_poll/port.ts";

/** Where one bridge lives. Every process with the same two shares its games and rules. */
export interface Place {
  home: string;
  port: number;
}

export function homeFolder(): string {
  return resolve(Deno.env.get("TAGALONG_HOME") || envPaths("tagalong", { suffix: "" }).config);
}

export function placeFromEnvironment(): Place {
  const variable = ["TAGALONG_PORT", "CU_MCP_HTTP_PORT"].find((name) => Deno.env.get(name));
  const text = variable ? Deno.env.get(variable)!.trim() : `${DEFAULT_PORT}`;
  if (!/^\d+$/.test(text) || Number(text) > 65535) {
    throw new TagalongError(
      "bad_arguments",
      `${variable} must be a port number, not ${quote(text)}.`,
    );
  }
  return { home: homeFolder(), port: Number(text) };
}

/** Deno would send requests for this very machine through a proxy that the environment names. */
export function keepLoopbackOffProxies(): void {
  const listed = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy");
  Deno.env.set("NO_PROXY", [listed, "127.0.0.1", "localhost", "::1"].filter(Boolean).join());
}
