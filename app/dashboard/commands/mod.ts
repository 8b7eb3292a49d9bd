import type { BridgeCommand } from "../../../commands/bridge.ts";
import { bind } from "../../../commands/bind.ts";
import type { Command } from "../../../core/calls/command.ts";
import type { Host } from "../../host/host.ts";
import { Demo } from "../demo.ts";
import { demoCommands } from "./demo.ts";
import { feedCommands } from "./feed.ts";
import { gameCommands } from "./games.ts";
import { folderCommands } from "./folders.ts";
import { installCommands } from "./install.ts";
import { ruleCommands } from "./rules.ts";
import { setupCommands } from "./setup.ts";

/** What only the page needs. All are the player's alone, and no plugin's name can have a dot. */
export function dashboardCommands(host: Host): Command[] {
  const demo = new Demo(host);
  const topics = [
    feedCommands(demo),
    demoCommands(demo),
    ruleCommands(),
    setupCommands(host),
    gameCommands(host),
    installCommands(host.port),
    folderCommands(host.home),
  ];
  return topics.flatMap(Object.entries<BridgeCommand>).map(([name, definition]) =>
    bind(host.services.bridge, `dashboard.${name}`, {
      ...definition,
      listed: false,
      needs: "player",
    })
  );
}
