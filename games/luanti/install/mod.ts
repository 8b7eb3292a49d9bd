import type { Installer } from "../../known_game.ts";
import { modStateIn } from "./mod_folder.ts";
import { planInstall } from "./plan.ts";
import { findWorlds } from "./worlds.ts";

export default {
  target: "world",
  find: (machine) => findWorlds(machine).map((it) => ({ ...it, mod: modStateIn(it.path) })),
  plan: planInstall,
} satisfies Installer;
