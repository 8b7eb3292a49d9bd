import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import type { InstallPlan } from "../../../games/luanti/install/plan.ts";
import { chooseWorld, findWorlds } from "../../../games/luanti/install/worlds.ts";
import type { Installation, World } from "../page/wire.ts";

export function luantiCommands(port: number): Record<string, BridgeCommand> {
  const input = { world: z.string().min(1).describe("Its folder") };
  async function plan(world: string): Promise<InstallPlan> {
    const { planInstall } = await import("../../../games/luanti/install/plan.ts");
    return planInstall(chooseWorld(world, findWorlds()), { port });
  }
  return {
    worlds: bridgeCommand({
      description: "The Luanti worlds on this machine.",
      readOnly: true,
      run: (): World[] => findWorlds(),
    }),
    plan_install: bridgeCommand({
      description: "What installing the Luanti mod in a world would change.",
      input,
      readOnly: true,
      async run({ world }): Promise<Installation> {
        const { changes, byHand } = await plan(world);
        return { changes, byHand };
      },
    }),
    install: bridgeCommand({
      description: "Install the Luanti mod in a world.",
      input,
      run: async ({ world }) => ({ backups: (await plan(world)).apply() }),
    }),
  };
}
