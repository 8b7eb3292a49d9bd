import { parseArgs } from "node:util";
import { quote, TagalongError } from "../../lib/errors.ts";
import { placeFromEnvironment } from "../home/place.ts";
import { planInstall } from "../../games/luanti/install/plan.ts";
import { chooseWorld, findWorlds } from "../../games/luanti/install/worlds.ts";

export default function installMod(args: string[]): void {
  const options = { world: { type: "string" }, config: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const game = positionals.join(" ");
  if (!/^(luanti|minetest)$/i.test(game)) {
    const problem = game ? `There is no mod for ${quote(game)}.` : "Name the game.";
    throw new TagalongError("bad_arguments", `${problem} Try: install-mod luanti --world DIR`);
  }
  const world = chooseWorld(values.world, findWorlds());
  const { changes, byHand, apply } = planInstall(world, {
    port: placeFromEnvironment().port,
    config: values.config,
  });
  for (const change of changes) console.log(change);
  for (const backup of apply()) console.log(`Backup: ${backup}`);
  console.log(
    changes.length
      ? "Done. Luanti rewrites its settings as it quits: if it is open, quit it and run this again."
      : `The mod in ${world} is up to date.`,
  );
  if (byHand) {
    console.log(`Name the server's settings file with --config, or add to it:\n${byHand.trim()}`);
  }
}
