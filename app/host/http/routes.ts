import type { Core } from "../../../core/core.ts";
import type { LongPoll } from "../../../links/long_poll/mod.ts";
import { bearerToken, sameToken } from "../../home/tokens.ts";
import { VERSION } from "../../version.ts";
import { hasForeignHost, isFromWebPage, readBody, refuse } from "./guard.ts";
import { isLoopback } from "./listen.ts";

export type Handler = (request: Request, url: URL) => Response | Promise<Response>;

export interface Route {
  path: RegExp;
  /** Whether other machines may use it, when the host listens beyond loopback. */
  isPublic?: boolean;
  load(): Promise<Handler>;
}

/** What the mods' endpoints need from the host. */
interface Served {
  readonly gameToken?: string;
  readonly longPoll: LongPoll;
  readonly services: { core: Core };
}

const MOD_PATH = /^(?:\/(\w+))?\/(poll|message|health)$/;

/** Every endpoint, behind the checks that keep web pages and other machines out. */
export function router(host: Served, routes: Route[]): Deno.ServeHandler<Deno.NetAddr> {
  const handlers = new Map<Route, Promise<Handler>>();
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
    const route = routes.find(({ path }) => path.test(url.pathname));
    const isLocal = isLoopback(info.remoteAddr.hostname.replace("::ffff:", ""));
    if (!route || !(isLocal || route.isPublic)) return refuse(404, "not found");
    return handlers.getOrInsertComputed(route, route.load).then((handle) => handle(request, url));
  };
}

async function serveMod(
  host: Served,
  route: string,
  request: Request,
  url: URL,
): Promise<Response> {
  switch (route) {
    case "GET poll":
      return await host.longPoll.poll(url.searchParams, request.signal);
    case "POST message": {
      const body = await readBody(request);
      return body instanceof Response ? body : await host.longPoll.message(url.searchParams, body);
    }
    case "GET health": {
      const connected = host.services.core.games.all.length > 0;
      return Response.json({ status: "ok", connected, name: "tagalong", version: VERSION });
    }
    default:
      return refuse(404, "not found");
  }
}
