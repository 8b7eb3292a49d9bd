import launch_game from "./launch_game.ts";
import stop_game from "./stop_game.ts";

export default { launch_game, stop_game };
