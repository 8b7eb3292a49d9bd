import launch_game from "./launch_game.ts";
import list_games from "./list_games.ts";
import stop_game from "./stop_game.ts";

export default { list_games, launch_game, stop_game };
