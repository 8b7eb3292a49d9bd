import { TagalongError } from "../../lib/errors.ts";
import type { Caller } from "../access/caller.ts";

/** Why an order or a call was cancelled: `by` a caller, or because it `madeWay` for another. */
export class Cancellation extends TagalongError {
  constructor(message: string, readonly by?: Caller, readonly madeWay = false) {
    super("cancelled", message);
  }
}

export function cancellerOf(error: unknown): Caller | undefined {
  return error instanceof Cancellation ? error.by : undefined;
}
