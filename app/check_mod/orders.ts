/** Checks of orders that change nothing. */
import { quote } from "../../lib/errors.ts";
import { describeProblem } from "../../lib/validate.ts";
import type { Examiner } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";
import { sharedAction } from "./shared_names.ts";

const MAX_READS = 20;

export async function* checkReads(mod: Examiner): AsyncGenerator<Remark> {
  const orders = mod.actions.flatMap((action) => {
    const shared = sharedAction(action.name);
    const parameters = shared?.example ?? {};
    // A name that is known for a change is not run on the word of a flag.
    const isRead = action.readOnly && !action.standing && (!shared || shared.flag === "readOnly");
    return isRead && mod.accepts(action, parameters) ? [mod.order(action.name, parameters)] : [];
  }).slice(0, MAX_READS);
  if (!orders.length) return yield note("None was tried: no read_only action runs as it stands.");
  await mod.send(...orders);
  for (const order of orders) {
    const { action } = order.data;
    const { success, result, error } = await mod.result(order);
    const [problem] = sharedAction(action)?.result?.().safeParse(result).error?.issues ?? [];
    if (!success) yield note(`${action} failed, so its result is unchecked: ${quote(error)}`);
    else if (problem) yield fault(`The result of ${action} is wrong: ${describeProblem(problem)}`);
  }
}

export async function* checkUnknownAction(mod: Examiner): AsyncGenerator<Remark> {
  const order = mod.order();
  const { success, error } = await mod.run(order);
  if (success) yield fault("An order for an action that it does not have was reported a success.");
  else if (!error) yield fault('A failed order has no "error" that says why.');
  await mod.settle();
  if (mod.results(order).length > 1) yield fault("One order got several results.");
}

export async function* checkUnknownType(mod: Examiner): AsyncGenerator<Remark> {
  const decoy = { ...mod.order(), type: "check_mod_no_such_type" };
  const order = mod.order();
  await mod.send(decoy, order);
  await mod.result(order);
  if (mod.results(decoy).length) yield fault('It took the message for an order. Look at "type".');
}

export async function* checkLateCancel(mod: Examiner): AsyncGenerator<Remark> {
  const order = mod.order();
  await mod.run(order);
  const before = mod.results(order).length;
  await mod.send({ type: "cancel", data: { id: order.data.id } });
  await mod.settle();
  if (mod.results(order).length > before) {
    yield fault("An order that had ended got another result.");
  }
}
