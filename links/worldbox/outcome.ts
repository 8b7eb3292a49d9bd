import { type ErrorCode, quote, refusal, TagalongError } from "../../lib/errors.ts";
import { isFields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { noReply } from "../deadline.ts";
import type { Envelope } from "./http.ts";

const CODES = new Map<unknown, ErrorCode>([
  ["BAD_ARGS", "bad_arguments"],
  ["UNAUTHORIZED", "forbidden"],
  ["PERMISSION_DENIED", "forbidden"],
  ["TURN_NOT_YOURS", "not_your_turn"],
  ["BUSY", "limit"],
]);

/** A command's result, or its failure. The arguments that an error echoes are left out. */
export function outcomeOf(order: Order, { error, result }: Envelope): unknown {
  const { name } = order.action;
  if (!error) {
    // The mod calls these successes.
    const failed = isFields(result) && (result.accepted === false || result.stopped === "error");
    if (failed) throw refusal(name, JSON.stringify(result));
    return result;
  }
  const cause = error.exception ? ` (${error.exception.type}: ${error.exception.message})` : "";
  const words = `[${error.code}] ${error.message}${cause}`;
  if (error.code === "MAIN_THREAD_TIMEOUT") {
    // One code serves for work dropped from the mod's queue and for work abandoned half done.
    if (!words.includes("before reaching")) {
      throw noReply(order.action, "timeout", quote(words, 300));
    }
    throw new TagalongError("game_frozen", `${name} did not run: ${quote(words, 300)}`);
  }
  const near = Array.isArray(error.did_you_mean)
    ? ` Nearest ids: ${quote(error.did_you_mean, 300)}.`
    : "";
  throw new TagalongError(
    CODES.get(error.code) ?? "game_refused",
    refusal(name, words).message + near,
  );
}
