import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import { LIMITS } from "../lib/limits.ts";
import type { Store } from "../lib/store.ts";
import { readArguments } from "../lib/validate.ts";
import type { Caller } from "./access/caller.ts";
import { permitCommand } from "./access/permit.ts";
import type { Turns } from "./access/turns.ts";
import { Calls } from "./calls/calls.ts";
import { Catalogue, lackedBy } from "./calls/catalogue.ts";
import type { Call, Command } from "./calls/command.ts";
import { createContext, type Dispatcher, order } from "./calls/context.ts";
import type { Game } from "./games/game.ts";
import { Games } from "./games/games.ts";
import { Holds } from "./orders/holds.ts";

/** The games, the commands, and the one path between them. */
export class Core implements Dispatcher {
  readonly games: Games;
  readonly commands: Catalogue = new Catalogue();
  readonly calls: Calls = new Calls(this);
  readonly holds: Holds;
  /** Everyone who is connected. */
  readonly callers: Set<Caller> = new Set();
  /** Each gives a text for a connection's first reply in a game, or nothing. */
  readonly briefings: Set<(caller: Caller, game: Game) => string | undefined> = new Set();
  allowed: readonly string[] = [];
  turns?: Turns;

  constructor(readonly store: Store) {
    this.holds = new Holds(store);
    this.games = new Games(store, this.holds);
  }

  /**
   * Runs a command, or else the game's action of that name: convert and validate, permit, run.
   * A call from outside any command begins with `calls.start`, so that `stop` can reach it.
   */
  async dispatch(name: string, args: unknown, call: Call): Promise<unknown> {
    call.signal.throwIfAborted();
    const named = this.commands.get(name);
    let game = this.games.peek(call.caller, call.game);
    // What the name means depends on the game, which may be about to find this host.
    if (!game && (!named || named.requires)) {
      game = await this.games.reach(call.caller, call.game).catch(() => undefined);
    }
    const command = game ? this.commands.get(name, game) : named;
    if (command) {
      const run = (): unknown => this.#run(command, args, call);
      return await (game && isErrand(command) ? game.queue.runErrand(run) : run());
    }
    if (game?.findAction(name)) return await order(this, call, name, args);
    throw named ? this.#unsupported(named, game!) : this.#unknown(name, call, game);
  }

  close(): void {
    this.turns?.close();
    this.games.close();
    this.holds.close();
    for (const { caller } of this.calls.running) {
      this.calls.leave(caller, "the process that hosts it ended");
    }
  }

  #run(command: Command, args: unknown, call: Call): unknown {
    const { name, readOnly, sandboxed, relays } = command;
    const depth = (call.depth ?? 0) + 1;
    if (depth > LIMITS.callDepth) {
      throw new TagalongError("limit", `Commands nest over ${LIMITS.callDepth} deep at ${name}.`);
    }
    const input = readArguments(command.input, name, args);
    permitCommand(this, call, command);
    // A host that came up only to look is now asked to do something.
    if (!readOnly && !relays && call.caller.kind === "agent" && call.caller.may("act")) {
      this.holds.dormant = false;
    }
    const inner = {
      ...call,
      depth,
      readOnly: call.readOnly || readOnly,
      sandboxed: call.sandboxed || sandboxed,
      whenReplyIsDue: relays || command.onlyWaits ? call.whenReplyIsDue : undefined,
    };
    return command.run(input, createContext(this, inner), inner);
  }

  #unsupported(command: Command, game: Game): TagalongError {
    const lacked = lackedBy(game, command).at(0)!;
    const cause = lacked === command.name ? "" : `, which ${command.name} needs`;
    const problem = `${game.name} cannot do ${quote(lacked)}${cause}.`;
    return new TagalongError("unsupported", `${problem} list_commands shows what it can.`);
  }

  #unknown(name: string, { caller, game: asked }: Call, game?: Game): TagalongError {
    const known = [...this.commands.offeredIn(game), ...game?.actions ?? []].map((it) => it.name);
    const hint = didYouMean(name, known.filter((it) => caller.seesCommand(it)));
    // It is most likely an action if a game was in use, or no command is near: say why none is.
    if (!game && ((asked ?? caller.game) !== undefined || !hint)) this.games.choose(caller, asked);
    const absent = game ? "" : " No game is in use, so no action is known.";
    const advice = absent + (hint || " list_commands shows them all.");
    const problem = `No command or action is named ${quote(name)}.`;
    return new TagalongError("unknown_command", problem + advice);
  }
}

/** Whether it is a game's own command of many orders, which never idles as a plugin might. */
function isErrand({ requires, passesOn, readOnly, sandboxed }: Command): boolean {
  return requires !== undefined && !passesOn && !readOnly && !sandboxed;
}
