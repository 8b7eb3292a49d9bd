import type { Host } from "../host/host.ts";
import { hasForeignHost, refuse } from "../host/http/guard.ts";
import type { Handler } from "../host/http/routes.ts";
import { Passes } from "./passes.ts";
import { serveSocket } from "./socket.ts";

/** The page, which holds nothing secret, and the socket behind it, which needs a pass. */
export function dashboard(host: Host, since: number): Handler {
  const passes = new Passes(host.token, since);
  return async (request, url) => {
    if (hasForeignHost(url)) return refuse(403, "Unknown Host.");
    if (url.pathname === "/dashboard/socket") return serveSocket(host, passes, request);
    return (await import("./files.ts")).serveFile(url);
  };
}
