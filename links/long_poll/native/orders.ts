import { onAbort } from "../../../lib/async.ts";
import { clip, refusal, TagalongError, unknownOutcome } from "../../../lib/errors.ts";
import type { Game } from "../../../core/games/game.ts";
import type { Link } from "../../../core/games/link.ts";
import type { Order } from "../../../core/orders/order.ts";
import type { Envelope } from "../envelope.ts";
import type { Outbox } from "./outbox.ts";
import type { FromMod, ToMod } from "./wire.ts";

interface Open extends PromiseWithResolvers<unknown> {
  order: Order;
  /** Absent for an order that an earlier host delivered. */
  message?: Envelope;
}

/** Carries orders to a native mod, and matches its results to them. */
export class NativeLink implements Link {
  readonly kind = "native";
  #outbox: Outbox;
  #open = new Map<string, Open>();
  #adopted = new Set<string>();

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  async send(order: Order): Promise<unknown> {
    const { id, action, parameters, signal } = order;
    const data: ToMod["order"] = { id, action: action.name, parameters };
    const message = this.#adopted.delete(id) ? undefined : { type: "order", data };
    const open: Open = { order, message, ...Promise.withResolvers() };
    this.#open.set(id, open);
    if (message) this.#outbox.push(message);
    const detach = onAbort(signal, () => {
      if (this.#withdraw(open)) open.reject(signal.reason);
      else this.#outbox.push({ type: "cancel", data: { id } });
    });
    try {
      return await open.promise;
    } finally {
      detach();
      this.#open.delete(id);
    }
  }

  /** Takes over an order that is running already, and so must not be sent. */
  adopt(game: Game, { id, action, parameters }: ToMod["order"]): void {
    this.#adopted.add(id);
    game.adopt(id, action, parameters ?? {});
  }

  progress({ id, fraction, message }: FromMod["progress"]): void {
    const report = {
      fraction: fraction ?? undefined,
      message: message ? clip(message, 200) : undefined,
    };
    this.#open.get(id)?.order.progress(report);
  }

  settle({ id, success, result, error, cancelled }: FromMod["order_result"]): void {
    const open = this.#open.get(id);
    if (!open) return;
    const { action, signal } = open.order;
    if (success) open.resolve(result);
    else if (!cancelled) open.reject(refusal(action.name, error ?? "no reason given"));
    else if (signal.aborted) open.reject(signal.reason);
    else open.reject(new TagalongError("cancelled", `The game cancelled ${action.name}.`));
  }

  /** Ends the orders that an unreadable line names as ended, or they would wait for ever. */
  skipped(line: string): void {
    if (!line.includes("order_result")) return;
    for (const id of this.#open.keys().filter((it) => line.includes(`"${it}"`))) {
      this.#giveUp(id, "the mod's result could not be read");
    }
  }

  close(cause: string): void {
    for (const id of this.#open.keys()) this.#giveUp(id, cause);
  }

  /** Ends an order whose result will never be known. */
  #giveUp(id: string, cause: string): void {
    const open = this.#open.get(id);
    if (!open) return;
    const { name } = open.order.action;
    open.reject(
      this.#withdraw(open)
        ? new TagalongError("cancelled", `${name} was never sent: ${cause}.`)
        : unknownOutcome(name, cause),
    );
  }

  #withdraw({ message }: Open): boolean {
    return message !== undefined && this.#outbox.withdraw(message);
  }
}
