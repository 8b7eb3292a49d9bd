import { parseArgs } from "node:util";
import { TagalongError } from "../../lib/errors.ts";
import { SharedConnection } from "../host/connection/shared.ts";
import { placeFromEnvironment } from "../home/place.ts";
import type { Verb } from "./verbs.ts";

/** A subcommand that runs the command of the same name with the player's rights. */
export function asPlayer(name: string): Verb {
  return async (args) => {
    parseArgs({ args });
    const connection = await SharedConnection.open(placeFromEnvironment(), { player: true });
    const { value, error } = await connection.call(name, {}, { whole: true });
    if (connection.host) console.error("No other Tagalong is running, so no game is connected.");
    await connection.close();
    if (error) throw new TagalongError(error.code, error.message);
    console.log(typeof value === "string" ? value : JSON.stringify(value, null, 2));
  };
}
