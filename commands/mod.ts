import agents from "./agents/mod.ts";
import type { BuiltIn } from "./bridge.ts";
import companion from "./companion/mod.ts";
import control from "./control/mod.ts";
import game from "./game/mod.ts";
import launch from "./launch/mod.ts";
import memory from "./memory/mod.ts";
import rules from "./rules/mod.ts";
import scripts from "./scripts/mod.ts";

/** The built-in commands by topic, then by name. */
export const TOPICS: Record<string, Record<string, BuiltIn>> = {
  companion,
  game,
  control,
  rules,
  scripts,
  memory,
  agents,
  launch,
};
