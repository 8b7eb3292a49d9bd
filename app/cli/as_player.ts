import { parseArgs } from "node:util";
import { TagalongError } from "../../lib/errors.ts";
import { openConnection } from "../faces.ts";

/** A subcommand that runs the command of the same name with the player's rights. */
export function asPlayer(name: string): (args: string[]) => Promise<void> {
  return async (args) => {
    parseArgs({ args });
    const connection = await openConnection({ player: true, isBrief: true }, {
      // A game may go on with an order after its host has died.
      expectGames: name === "stop",
    });
    const { value, error } = await connection.call(name, {}, { whole: true });
    if (connection.host?.services.core.games.all.length === 0) {
      console.error("No other Tagalong is running, so no game is connected.");
    }
    await connection.close();
    if (error) throw new TagalongError(error.code, error.message);
    console.log(typeof value === "string" ? value : JSON.stringify(value, null, 2));
  };
}
