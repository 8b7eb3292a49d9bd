import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { configPath } from "../../home/config.ts";
import { openOnDesktop } from "../open.ts";
import type { PluginList } from "../page/wire.ts";

export function folderCommands(home: string): Record<string, BridgeCommand> {
  return {
    plugins: bridgeCommand({
      description: "The plugins, and their folder.",
      readOnly: true,
      run: (_, { bridge: { core, scripts } }): PluginList => ({
        folder: scripts.ensureFolder(),
        plugins: core.commands.all.filter(({ sandboxed }) => sandboxed)
          .map(({ name, description }) => ({ name, description })),
      }),
    }),
    open: bridgeCommand({
      description:
        "Show one of the player's folders in the file manager, or the config in an editor.",
      input: { what: z.enum(["home", "rules", "plugins", "config"]) },
      run({ what }, { bridge: { scripts } }): void {
        const config = configPath(home);
        if (what === "config" && existsSync(config)) return openOnDesktop(config, { isText: true });
        if (what === "plugins") return openOnDesktop(scripts.ensureFolder());
        const folder = what === "rules" ? join(home, "rules") : home;
        Deno.mkdirSync(folder, { recursive: true });
        openOnDesktop(folder);
      },
    }),
  };
}
