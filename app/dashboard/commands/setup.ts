import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Host } from "../../host/host.ts";
import type { Change } from "../../setup/plan.ts";
import { openOnDesktop } from "../open.ts";
import type { ClientChange, Home } from "../page/wire.ts";

export function setupCommands({ home, port }: Host): Record<string, BridgeCommand> {
  const plan = async (): Promise<Change[]> =>
    (await import("../../setup/plan.ts")).planSetup({ home, port });
  return {
    plan_setup: bridgeCommand({
      description: "What setup would change in each AI client that is installed.",
      readOnly: true,
      run: async (): Promise<ClientChange[]> =>
        (await plan()).map(({ client: { title }, apply: _, ...change }) => ({ title, ...change })),
    }),
    apply_setup: bridgeCommand({
      description: "Make the planned change to one client's file.",
      input: { path: z.string() },
      async run({ path }): Promise<{ backup?: string }> {
        const change = (await plan()).find((it) => it.path === path);
        if (!change || change.problem) {
          const cause = change?.problem ?? "no installed client keeps its settings there";
          throw new TagalongError("bad_arguments", `Left ${quote(path, 300)} alone: ${cause}.`);
        }
        return { backup: change.apply() };
      },
    }),
    home: bridgeCommand({
      description: "The home folder, and the plugins in it.",
      readOnly: true,
      run: (_, { bridge: { core } }): Home => ({
        path: home,
        plugins: core.commands.all.filter(({ sandboxed }) => sandboxed)
          .map(({ name, description }) => ({ name, description })),
      }),
    }),
    open_home: bridgeCommand({
      description: "Show the home folder in the file manager.",
      run: () => openOnDesktop(home),
    }),
  };
}
