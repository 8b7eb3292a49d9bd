import type { Caller } from "./caller.ts";
import type { Call, Command } from "../calls/command.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Game } from "../games/game.ts";
import type { Action } from "../games/action.ts";
import type { Holds } from "../orders/holds.ts";
import { gameWords, isFogged, seesGameWords } from "./fog.ts";
import type { Turns } from "./turns.ts";

/** What decides, beyond a caller's own rights, whether it may do something now. */
export interface Policy {
  readonly holds: Holds;
  /** The dangerous actions that the player has turned on, in lower case. */
  allowed: readonly string[];
  turns?: Turns;
}

/** Why a caller may never run a command, or undefined if it may. */
export function commandBar(
  caller: Caller,
  { name, needs, ignoresFog }: Command,
): string | undefined {
  if (ignoresFog && isFogged(caller)) return "it could show what is hidden from it";
  if (needs === "nothing") return;
  if (needs === "player") return caller.kind === "player" ? undefined : "only the player may";
  if (!caller.seesCommand(name)) return "it is not among its commands";
  if (needs && !caller.may(needs)) return `it lacks the permission "${needs}"`;
}

/** Why a caller may never order an action, or undefined if it may. */
export function actionBar(caller: Caller, action: Action): string | undefined {
  if (!namesOf(action).some((name) => caller.seesCommand(name))) {
    return "it is not among its commands";
  }
  if (!action.readOnly) return caller.may("act") ? undefined : 'it lacks the permission "act"';
  if (!seesGameWords(caller)) return "a raw read could show what is hidden from it";
}

export function permitCommand({ holds }: Policy, call: Call, command: Command): void {
  const bar = commandBar(call.caller, command);
  if (bar) throw forbidden(call.caller, command.name, bar);
  if (command.controlsBridge && call.sandboxed) {
    throw forbidden(call.caller, command.name, "plugins and scripts cannot control the bridge");
  }
  if (call.readOnly && !command.readOnly && command.needs !== "nothing") {
    throw forbidden(call.caller, command.name, READ_ONLY);
  }
  // These start and quit games, which is a change though it is no order.
  if (command.needs === "moderate" && holds.stopped()) permitDuringStop(call, command.name);
}

/** Runs when an order is placed and again when it is sent, since turns and faults move on. */
export function permitOrder(policy: Policy, call: Call, game: Game, action: Action): void {
  const bar = actionBar(call.caller, action);
  if (bar) throw forbidden(call.caller, action.name, bar);
  if (
    action.dangerous && !namesOf(action).some((it) => policy.allowed.includes(it.toLowerCase()))
  ) {
    throw new TagalongError(
      "forbidden",
      `${action.name} can run arbitrary code, so it is off. The player can turn it on by adding ` +
        `"allow": [${quote(action.name)}] to config.jsonc in Tagalong's home folder.`,
    );
  }
  if (action.readOnly) return;
  if (call.readOnly) throw forbidden(call.caller, action.name, READ_ONLY);
  if (action.name !== "say" && policy.holds.stopped(game)) permitDuringStop(call, action.name);
  policy.turns?.permit(call.caller);
  if (game.attention) {
    const { id, summary } = game.attention;
    const cause = gameWords(call.caller, `: ${quote(summary, 500)}`) ?? "";
    throw new TagalongError(
      "attention",
      `${action.name} was not sent: ${game.name} reported a fault${cause}. Read it with ` +
        `get_log, then run acknowledge {"id": ${quote(id)}} to allow changes again.`,
    );
  }
}

/** Only what the player does by hand goes through. */
function permitDuringStop({ caller, sandboxed }: Call, name: string): void {
  if (caller.kind === "player" && !sandboxed) return;
  const advice =
    'You can still look and speak. wait_for {"event": "resumed"} returns when they resume.';
  throw new TagalongError("stopped", `${name} was not sent: the player pressed Stop. ${advice}`);
}

function namesOf({ name, alias }: Action): string[] {
  return alias === undefined ? [name] : [name, alias];
}

const READ_ONLY = "the command that asked is declared read-only";

function forbidden(caller: Caller, name: string, why: string): TagalongError {
  return new TagalongError("forbidden", `${caller.label} may not run ${name}: ${why}.`);
}
