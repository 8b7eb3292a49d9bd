import { quote, refusal, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";
import type { Order } from "../../core/orders/order.ts";
import { noReply } from "../deadline.ts";
import type { Response } from "./session.ts";

const TOOL_TIMED_OUT = -32403;
/** RimBridgeServer stopped waiting for the game, which may yet do the work. */
const GIVEN_UP = ["capability.timed_out", "capability.cancelled"];

/** A tool's result, or its failure, which RimBridgeServer reports inside a successful response. */
export function outcomeOf(order: Order, { result, error, oversized }: Response): unknown {
  if (oversized) {
    const cause = `its reply is over ${LIMITS.bodyBytes >> 20} MB, so ask for less`;
    throw noReply(order.action, "limit", cause);
  }
  if (error?.code === TOOL_TIMED_OUT) throw timedOut(order, error.message);
  if (error) throw refusal(order.action.name, String(error.message ?? quote(error)));
  if (!isFields(result)) return result;
  const { operation, ...rest } = result;
  const envelope = isFields(operation) && "OperationId" in operation ? operation : undefined;
  if (GIVEN_UP.includes(String(readPath(envelope, ["Error", "Code"])))) {
    throw timedOut(order, result.message);
  }
  if (result.success === false || envelope?.Success === false) throw failure(order, rest);
  if (!envelope) return result;
  // The envelope is some 300 bytes of bookkeeping, which rimbridge_list_operations still has.
  const { Warnings: warnings } = envelope;
  return Array.isArray(warnings) && warnings.length ? { warnings, ...rest } : rest;
}

function timedOut(order: Order, message: unknown): TagalongError {
  return noReply(order.action, "timeout", `the mod gave up waiting, saying ${quote(message, 300)}`);
}

/** The rest of the result says what a wait was blocked by, or which step of a script failed. */
function failure({ action }: Order, { success: _, message, ...details }: Fields): TagalongError {
  const error = refusal(action.name, String(message ?? "it gave no reason"));
  if (Object.keys(details).length) error.message += ` Details: ${quote(details, 3000)}`;
  return error;
}
