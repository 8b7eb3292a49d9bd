import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { chooseTarget } from "../../../games/install_target.ts";
import type { InstallPlan } from "../../../games/known_game.ts";
import { thisMachine } from "../../../lib/machine.ts";
import { findWorlds } from "../../../games/luanti/install/worlds.ts";
import type { Installation, World } from "../page/wire.ts";

export function luantiCommands(port: number): Record<string, BridgeCommand> {
  const input = { world: z.string().min(1).describe("Its folder") };
  async function plan(world: string): Promise<InstallPlan> {
    const { planInstall } = await import("../../../games/luanti/install/plan.ts");
    return planInstall(chooseTarget(world, findWorlds(thisMachine()), "world"), { port });
  }
  return {
    worlds: bridgeCommand({
      description: "The Luanti worlds on this machine.",
      readOnly: true,
      run: (): World[] => findWorlds(thisMachine()),
    }),
    plan_install: bridgeCommand({
      description: "What installing the Luanti mod in a world would change.",
      input,
      readOnly: true,
      async run({ world }): Promise<Installation> {
        const { changes, notes } = await plan(world);
        return { changes, byHand: notes.join("\n") || undefined };
      },
    }),
    install: bridgeCommand({
      description: "Install the Luanti mod in a world.",
      input,
      run: async ({ world }) => ({ backups: (await plan(world)).apply() }),
    }),
  };
}
