import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Host } from "../../host/host.ts";
import type { Change } from "../../setup/plan.ts";
import type { ClientChange } from "../page/wire.ts";

export function setupCommands({ home, port }: Host): Record<string, BridgeCommand> {
  const plan = async (remove = false): Promise<Change[]> =>
    (await import("../../setup/plan.ts")).planSetup({ home, port }, { remove });
  return {
    plan_setup: bridgeCommand({
      description: "What setup would change in each AI client that is installed.",
      readOnly: true,
      run: async (): Promise<ClientChange[]> =>
        (await plan()).map(({ client: { title }, apply: _, ...change }) => ({ title, ...change })),
    }),
    apply_setup: bridgeCommand({
      description: "Make the planned change to one client's file, or take Tagalong out of it.",
      input: { path: z.string(), remove: z.boolean().default(false) },
      async run({ path, remove }): Promise<{ backup?: string }> {
        const change = (await plan(remove)).find((it) => it.path === path);
        if (!change || change.problem) {
          const cause = change?.problem ?? "no installed client keeps its settings there";
          throw new TagalongError("bad_arguments", `Left ${quote(path, 300)} alone: ${cause}.`);
        }
        return { backup: change.apply() };
      },
    }),
  };
}
