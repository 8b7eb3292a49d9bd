import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { ListedGame } from "../../commands/launch/launcher.ts";
import type { Ask, Extras } from "../../games/known_game.ts";
import type { Fields } from "../../lib/json.ts";
import type { Connection } from "../host/connection/connection.ts";

/** A command's result. It shows a caller no more than the command would as a tool. */
export async function resultOf<T>(connection: Connection, name: string, args = {}): Promise<T> {
  const { value, error, text } = await connection.call(name, args, { whole: true });
  if (error) throw new ProtocolError(ProtocolErrorCode.InternalError, text);
  return value as T;
}

/**
 * The resources and prompts of the games that the player has set up, running or not, since clients
 * keep the lists. Of two games of a kind, the one in use answers, or else one that is connected.
 */
export async function extrasFor(connection: Connection): Promise<(Extras & { ask: Ask })[]> {
  const entries = await resultOf<ListedGame[]>(connection, "list_games");
  const { KNOWN_GAMES } = await import("../../games/mod.ts");
  const found = [];
  for (const { connect, extras } of KNOWN_GAMES) {
    const own = entries.filter(({ link }) => link === connect?.link);
    if (!extras || !own.length) continue;
    const { name: game } = own.find(({ name }) => name === connection.chosen?.name) ??
      own.find(({ connected }) => connected) ?? own[0];
    const ask: Ask = (name, args) =>
      resultOf<Fields>(connection, "run_command", { name, arguments: args, game });
    found.push({ ...await extras(), ask });
  }
  return found;
}
