import { z } from "zod";
import { type BridgeCommand, bridgeCommand } from "../../../commands/bridge.ts";
import { chooseTarget } from "../../../games/install_target.ts";
import type { InstallPlan } from "../../../games/known_game.ts";
import { KNOWN_GAMES } from "../../../games/mod.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import { thisMachine } from "../../../lib/machine.ts";
import type { InstallSteps } from "../page/wire.ts";

const input = { game: z.string(), folder: z.string(), remove: z.boolean().default(false) };

export function installCommands(port: number): Record<string, BridgeCommand> {
  async function plan(
    { game, folder, remove }: z.output<z.ZodObject<typeof input>>,
  ): Promise<InstallPlan> {
    const installer = await KNOWN_GAMES.find(({ name }) => name === game)?.installer?.();
    if (!installer) throw new TagalongError("bad_arguments", `There is no mod for ${quote(game)}.`);
    const { target, find } = installer;
    if (!folder.trim()) {
      throw new TagalongError("bad_arguments", `Paste the ${target}'s folder first.`);
    }
    return installer.plan(chooseTarget(folder, find(thisMachine()), target), { port, remove });
  }
  return {
    plan_install: bridgeCommand({
      description: "What installing or removing a game's mod would change.",
      input,
      readOnly: true,
      async run(args): Promise<InstallSteps> {
        const { changes, notes, obstacles = [] } = await plan(args);
        return { changes, notes, isBlocked: obstacles.length > 0 };
      },
    }),
    install: bridgeCommand({
      description: "Install, update or remove a game's mod.",
      input,
      run: async (args) => ({ backups: (await plan(args)).apply() }),
    }),
  };
}
