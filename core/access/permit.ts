import type { Caller } from "./caller.ts";
import type { Call, Command } from "../calls/command.ts";
import type { Core } from "../core.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Game } from "../games/game.ts";
import type { Action } from "../games/link.ts";

/** Why a caller may never run a command, or undefined if it may. */
export function commandBar(caller: Caller, { name, needs }: Command): string | undefined {
  if (needs === "nothing") return;
  if (needs === "player") return caller.kind === "player" ? undefined : "only the player may";
  if (!caller.seesCommand(name)) return "it is not among its commands";
  if (needs && !caller.may(needs)) return `it lacks the permission "${needs}"`;
}

/** Why a caller may never order an action, or undefined if it may. */
export function actionBar(caller: Caller, { name, readOnly }: Action): string | undefined {
  if (!caller.seesCommand(name)) return "it is not among its commands";
  if (!readOnly) return caller.may("act") ? undefined : 'it lacks the permission "act"';
  if (!caller.seesAll) return "a raw read could show what is hidden from it";
}

export function permitCommand(call: Call, command: Command): void {
  const bar = commandBar(call.caller, command);
  if (bar) throw forbidden(call.caller, command.name, bar);
  if (command.controlsBridge && call.sandboxed) {
    throw forbidden(call.caller, command.name, "plugins and scripts cannot control the bridge");
  }
  if (call.readOnly && !command.readOnly && command.needs !== "nothing") {
    throw forbidden(call.caller, command.name, READ_ONLY);
  }
}

/** Runs when an order is placed and again when it is sent, since turns and faults move on. */
export function permitOrder(core: Core, call: Call, game: Game, action: Action): void {
  const bar = actionBar(call.caller, action);
  if (bar) throw forbidden(call.caller, action.name, bar);
  if (action.dangerous && !core.allowed.includes(action.name.toLowerCase())) {
    throw new TagalongError(
      "forbidden",
      `${action.name} can run arbitrary code, so it is off. The player can turn it on by adding ` +
        `"allow": [${quote(action.name)}] to config.jsonc in Tagalong's home folder.`,
    );
  }
  if (action.readOnly) return;
  if (call.readOnly) throw forbidden(call.caller, action.name, READ_ONLY);
  core.turns?.permit(call.caller);
  if (game.attention) {
    const { id, summary } = game.attention;
    const cause = call.caller.seesAll ? `: ${quote(summary, 500)}` : "";
    throw new TagalongError(
      "attention",
      `${action.name} was not sent: ${game.name} reported a fault${cause}. Read it with ` +
        `get_log, then run acknowledge {"id": ${quote(id)}} to allow changes again.`,
    );
  }
}

const READ_ONLY = "the command that asked is declared read-only";

function forbidden(caller: Caller, name: string, why: string): TagalongError {
  return new TagalongError("forbidden", `${caller.label} may not run ${name}: ${why}.`);
}
