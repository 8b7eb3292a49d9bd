import type { Caller } from "../../../core/access/caller.ts";
import { TagalongError } from "../../../lib/errors.ts";
import { SANDBOX_LIMITS } from "./limits.ts";

/**
 * Throws if one more call would exceed its caller's share of the sandboxes. Each client, the player
 * and each owner's rules have a share of their own, so that none can use up another's.
 *
 * `beside` are the callers already in the sandbox that it would use; `others`, those in each other.
 */
export function checkShare(caller: Caller, beside: Caller[], others: Caller[][]): void {
  const { atOnce, processes, clientProcesses } = SANDBOX_LIMITS;
  const isOwn = (it: Caller): boolean =>
    it.kind === caller.kind && it.agent === caller.agent && (!isClient(it) || it === caller);
  const usedBy = (who: (it: Caller) => boolean): number =>
    others.filter((callers) => callers.some(who)).length;
  if (beside.filter(isOwn).length >= atOnce) refuse(`One plugin may run ${atOnce} calls at once.`);
  if (usedBy(isOwn) >= processes) refuse(`You have ${processes} plugins and scripts running.`);
  if (isClient(caller) && usedBy(isClient) >= clientProcesses) {
    refuse(`AI clients have ${clientProcesses} plugins and scripts running.`);
  }
}

function isClient({ kind }: Caller): boolean {
  return kind === "agent";
}

function refuse(cause: string): never {
  throw new TagalongError("limit", `${cause} Wait for one to end, or cancel one.`);
}
