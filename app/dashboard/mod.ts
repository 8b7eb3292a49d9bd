import type { Host } from "../host/host.ts";
import { hasForeignHost, refuse } from "../host/http/guard.ts";
import type { Handler } from "../host/http/routes.ts";
import { dashboardCommands } from "./commands/mod.ts";
import { Passes } from "./passes.ts";
import { serveSocket } from "./socket.ts";

const equipped = new WeakSet<Host>();

export function addDashboardCommands(host: Host): void {
  if (equipped.has(host)) return;
  equipped.add(host);
  host.services.core.commands.replace("dashboard", dashboardCommands(host));
}

/** The page, which holds nothing secret, and the socket behind it, which needs a pass. */
export function dashboard(host: Host): Handler {
  addDashboardCommands(host);
  const passes = new Passes(host.token, host.startedAt);
  return async (request, url) => {
    if (hasForeignHost(url)) return refuse(403, "Unknown Host.");
    if (url.pathname === "/dashboard/socket") return serveSocket(host, passes, request);
    return (await import("./files.ts")).serveFile(url);
  };
}
