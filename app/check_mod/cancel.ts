/** The one check that changes the game, since it needs an order that takes time. */
import { quote } from "../../lib/errors.ts";
import type { Action } from "../../core/games/action.ts";
import { type Examiner, type OrderLine, PATIENCE_MS } from "./examiner.ts";
import { fault, note, type Remark } from "./remark.ts";

const WAIT = { seconds: 15 };

export async function* checkCancel(mod: Examiner): AsyncGenerator<Remark> {
  if (!mod.mayChange) return yield note("Not tried: it runs a change, which needs --changes.");
  const { actions } = mod;
  const create = actions.find((it) => it.name === "create_ai_player" && mod.accepts(it, {}));
  if (create) await mod.run(mod.order(create.name));
  const lasting = [
    actions.find((it) => it.standing && mod.accepts(it, {})),
    actions.find((it) => it.name === "wait" && mod.accepts(it, WAIT)),
  ].filter((it) => it !== undefined);
  let why = "it needs wait, or a standing action with no required parameter.";
  for (const action of lasting) {
    const order = mod.order(action.name, action.standing ? {} : WAIT);
    await mod.send(order);
    await mod.settle();
    const [end] = mod.results(order);
    if (!end) return yield* interrupt(mod, action, order);
    why = `${action.name} ended at once${end.error ? `: ${quote(end.error)}` : "."}`;
  }
  yield note(`Not tried: ${why}`);
}

async function* interrupt(mod: Examiner, action: Action, order: OrderLine): AsyncGenerator<Remark> {
  const { endpoint, transcript } = mod;
  const { name, standing } = action;
  const { id } = order.data;
  const ended = (): boolean => mod.results(order).length > 0;
  if (standing && !await endpoint.until(() => transcript.progressed.has(id), PATIENCE_MS)) {
    yield fault(`${name} is standing, but sent no progress to say that it is under way.`);
  }
  const { running } = await mod.restart();
  await mod.settle();
  if (ended()) return yield note(`Not tried: ${name} ended before it could be cancelled.`);
  if (!running?.some((it) => it.id === id)) {
    yield fault(`The hello of a new epoch does not list the order for ${name} in "running".`);
  }
  await mod.send({ type: "cancel", data: { id } });
  if (!await endpoint.until(ended, PATIENCE_MS)) {
    const text = `${name} ran on after a cancel, so neither the player nor a rule can stop it.`;
    return yield standing ? fault(text) : note(text);
  }
  const [{ success, cancelled }] = mod.results(order);
  if (success || !cancelled) {
    yield fault(`${name} ended on a cancel without "success": false and "cancelled": true.`);
  }
}
