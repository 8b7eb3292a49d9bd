import casualties from "./casualties/mod.ts";
import godot from "./godot/mod.ts";
import type { KnownGame } from "./known_game.ts";
import luanti from "./luanti/mod.ts";
import rimworld from "./rimworld/mod.ts";
import unity from "./unity/mod.ts";
import worldbox from "./worldbox/mod.ts";

export const KNOWN_GAMES: KnownGame[] = [luanti, casualties, rimworld, worldbox, unity, godot];
