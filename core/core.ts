import { Calls } from "./calls/calls.ts";
import { Catalogue } from "./calls/catalogue.ts";
import type { Call } from "./calls/command.ts";
import { createContext, order } from "./calls/context.ts";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import { Games } from "./games/games.ts";
import { Holds } from "./orders/holds.ts";
import { LIMITS } from "../lib/limits.ts";
import { permitCommand } from "./access/permit.ts";
import type { Store } from "../lib/store.ts";
import type { Turns } from "./access/turns.ts";
import { readArguments } from "../lib/validate.ts";

/** The games, the commands, and the one path between them. */
export class Core {
  readonly games: Games = new Games(() => this.holds.on(undefined) !== undefined);
  readonly commands: Catalogue = new Catalogue();
  readonly calls: Calls = new Calls(this);
  readonly holds: Holds;
  /** The dangerous actions that the player has turned on, in lower case. */
  allowed: readonly string[] = [];
  turns?: Turns;

  constructor(readonly store: Store) {
    this.holds = new Holds(store);
  }

  /**
   * Runs a command, or else the game's action of that name: convert and validate, permit, run.
   * A call from outside any command begins with `calls.start`, so that `stop` can reach it.
   */
  async dispatch(name: string, args: unknown, call: Call): Promise<unknown> {
    call.signal.throwIfAborted();
    const command = this.commands.get(name);
    if (!command) return await this.#runAction(name, args, call);
    const depth = (call.depth ?? 0) + 1;
    if (depth > LIMITS.callDepth) {
      throw new TagalongError("limit", `Commands nest over ${LIMITS.callDepth} deep at ${name}.`);
    }
    const input = readArguments(command.input, name, args);
    permitCommand(call, command);
    const inner = {
      ...call,
      depth,
      readOnly: call.readOnly || command.readOnly,
      sandboxed: call.sandboxed || command.sandboxed,
    };
    return await command.run(input, createContext(this, inner), inner);
  }

  async #runAction(name: string, args: unknown, call: Call): Promise<unknown> {
    await this.games.reach(call.caller, call.game).catch(() => {});
    const game = this.games.peek(call.caller, call.game);
    if (game?.findAction(name)) return order(this, call, name, args);
    const known = [...this.commands.all, ...game?.actions ?? []].map((it) => it.name);
    const hint = didYouMean(name, known.filter((it) => call.caller.seesCommand(it)));
    // With no game to ask, it is most likely an action: if a game was in use, or no command is near.
    const wanted = call.game ?? call.caller.game;
    if (!game && (wanted !== undefined || !hint)) this.games.choose(call.caller, call.game);
    const absent = game ? "" : " No game is in use, so no action is known.";
    const advice = absent + (hint || " list_commands shows them all.");
    throw new TagalongError(
      "unknown_command",
      `No command or action is named ${quote(name)}.${advice}`,
    );
  }
}
