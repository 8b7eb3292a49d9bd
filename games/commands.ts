import type { BuiltIn } from "../commands/bridge.ts";
import { KNOWN_GAMES } from "./mod.ts";

/** The commands of each known game that has any. */
export const GAME_COMMANDS: Record<string, Record<string, BuiltIn>> = Object.fromEntries(
  KNOWN_GAMES.flatMap(({ name, commands }) => commands ? [[name, commands]] : []),
);
