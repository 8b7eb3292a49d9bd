import { serveAttach } from "../connection/serve_attach.ts";
import type { Host } from "../host.ts";
import { bearerToken, sameToken } from "../../home/tokens.ts";
import { VERSION } from "../../version.ts";
import { hasForeignHost, isFromWebPage, readBody, refuse } from "./guard.ts";
import { isLoopback } from "./listen.ts";

export type Handler = (request: Request, url: URL) => Response | Promise<Response>;

const MOD_PATH = /^(?:\/(\w+))?\/(poll|message|health)$/;

/** Every endpoint, behind the checks that keep web pages and other machines out. */
export function router(host: Host): Deno.ServeHandler<Deno.NetAddr> {
  const mcp = lazily(async () => (await import("../../mcp/http.ts")).mcpEndpoint(host));
  const since = Date.now();
  const page = lazily(async () => (await import("../../dashboard/mod.ts")).dashboard(host, since));
  return (request, info) => {
    const url = URL.parse(request.url);
    if (!url || (!host.gameToken && hasForeignHost(url))) return refuse(403, "Unknown Host.");
    const [, prefix, endpoint] = url.pathname.match(MOD_PATH) ?? [];
    if (isFromWebPage(request, url, !endpoint)) return refuse(403, "Web pages are refused.");
    if (endpoint) {
      // A mod that cannot send a header carries the token in its URL instead.
      if (host.gameToken && !sameToken(prefix ?? bearerToken(request), host.gameToken)) {
        return refuse(401, "Send the token in state/game_token.");
      }
      return serveMod(host, `${request.method} ${endpoint}`, request, url);
    }
    if (url.pathname === "/mcp") return mcp(request, url);
    if (!isLoopback(info.remoteAddr.hostname.replace("::ffff:", ""))) {
      return refuse(404, "not found");
    }
    if (url.pathname === "/attach") return serveAttach(host, request, url);
    if (url.pathname === "/" || url.pathname.startsWith("/dashboard/")) return page(request, url);
    return refuse(404, "not found");
  };
}

async function serveMod(host: Host, route: string, request: Request, url: URL): Promise<Response> {
  switch (route) {
    case "GET poll":
      return await host.longPoll.poll(url.searchParams, request.signal);
    case "POST message": {
      const body = await readBody(request);
      return body instanceof Response ? body : host.longPoll.message(url.searchParams, body);
    }
    case "GET health": {
      const connected = host.parts.core.games.all.length > 0;
      return Response.json({ status: "ok", connected, name: "tagalong", version: VERSION });
    }
    default:
      return refuse(404, "not found");
  }
}

/** Most hosts never get these requests, so their code stays out of start-up. */
function lazily(create: () => Promise<Handler>): Handler {
  let handler: Promise<Handler> | undefined;
  return async (request, url) => (await (handler ??= create()))(request, url);
}
