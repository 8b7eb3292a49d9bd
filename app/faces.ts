import { bind } from "../commands/bind.ts";
import { bridgeCommand } from "../commands/bridge.ts";
import type { Claim } from "./home/agents.ts";
import { type Place, placeFromEnvironment } from "./home/place.ts";
import { SharedConnection, type SharedOptions } from "./host/connection/shared.ts";
import type { Face } from "./host/host.ts";

const dashboard = (): Promise<typeof import("./dashboard/mod.ts")> => import("./dashboard/mod.ts");

/** The ways in to a host, besides the mods' endpoints. */
export const FACES: Face[] = [
  {
    path: /^\/attach$/,
    load: async (host) => (await import("./host/connection/serve_attach.ts")).attachEndpoint(host),
  },
  {
    path: /^\/mcp$/,
    isPublic: true,
    load: async (host) => (await import("./mcp/http.ts")).mcpEndpoint(host),
  },
  {
    path: /^\/(dashboard\/|$)/,
    load: async (host) => (await dashboard()).dashboard(host),
    commands: (host) => [
      bind(
        host.services.bridge,
        "load_dashboard",
        bridgeCommand({
          description: "Add the dashboard's commands, for a caller that opens no page.",
          listed: false,
          needs: "player",
          run: async () => (await dashboard()).addDashboardCommands(host),
        }),
      ),
    ],
  },
];

/** Hosts if the port is free, and attaches if not. */
export function openConnection(
  claim: Claim,
  { place = placeFromEnvironment(), ...options }: Partial<SharedOptions> & { place?: Place } = {},
): Promise<SharedConnection> {
  return SharedConnection.open(place, claim, { ...options, faces: FACES });
}
