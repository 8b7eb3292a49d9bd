import type { Caller } from "../access/caller.ts";
import { clip, quote, type TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Action } from "../games/action.ts";
import { Cancellation } from "./cancellation.ts";

export type OrderStatus = "queued" | "running" | "done" | "failed" | "cancelled" | "unknown";

export interface Progress {
  /** How much is done, from 0 to 1. */
  fraction?: number;
  message?: string;
}

export function describeProgress({ fraction, message }: Progress): string {
  const percent = fraction === undefined ? undefined : `${Math.round(fraction * 100)}%`;
  return [percent, message].filter(Boolean).join(" ");
}

/** What a caller wants done. An interrupted order's successor carries the same request. */
export interface OrderRequest {
  game: string;
  action: Action;
  parameters: Fields;
  caller: Caller;
  signal?: AbortSignal;
  progress?(progress: Progress): void;
  /** Runs just before the order is sent, and throws if waiting has made it wrong to send. */
  check?(): void;
}

/** An order as the journal and `status` show it. */
export interface OrderRecord {
  id: string;
  /** After an interruption: the first order of those that it carries on. */
  resumes?: string;
  game: string;
  action: string;
  parameters: string;
  /** All that a `say` said, since `parameters` is cut short. */
  said?: string;
  by: string;
  actor: Pick<Caller, "kind" | "name">;
  agent?: string;
  status: OrderStatus;
  /** Set if it was cancelled only to make way for another order. */
  yielded?: true;
  error?: string;
}

// A mod outlives a host, so ids from different hosts must differ.
const HOST = Math.random().toString(36).slice(2, 6);
let count = 0;

/** One run of an action. */
export class Order {
  readonly action: Action;
  readonly parameters: Fields;
  readonly caller: Caller;
  status: OrderStatus = "queued";
  error?: TagalongError;
  /** Whom the order concerned when it was placed, in games with two bodies. */
  body?: unknown;
  /** Whether it could not start at once. */
  waited = false;
  /** Whether it is being cancelled only to make way, and so may be issued again. */
  yielding = false;
  /** The order that carries on after an interruption. */
  successor?: Order;
  /** The id that its caller was given, before any interruption. */
  firstId: string;
  /** The mod's last word on it. A standing order has no caller left to tell. */
  lastReport?: string;
  #result: unknown;
  #cancel = new AbortController();
  #ended = Promise.withResolvers<void>();
  #underWay = Promise.withResolvers<void>();

  constructor(readonly request: OrderRequest, readonly id: string = `o${++count}-${HOST}`) {
    this.firstId = id;
    this.action = request.action;
    this.parameters = request.parameters;
    this.caller = request.caller;
  }

  /** Aborts when the order should be cancelled; the reason says why. */
  get signal(): AbortSignal {
    return this.#cancel.signal;
  }

  get ended(): Promise<void> {
    return this.#ended.promise;
  }

  /** Resolves at the first report of progress. */
  get underWay(): Promise<void> {
    return this.#underWay.promise;
  }

  /** Itself, or the order that carries it on now. */
  get latest(): Order {
    let order = this.successor;
    while (order?.successor) order = order.successor;
    return order ?? this;
  }

  get record(): OrderRecord {
    return {
      id: this.id,
      resumes: this.firstId === this.id ? undefined : this.firstId,
      game: this.request.game,
      action: this.action.name,
      parameters: quote(this.parameters, 200),
      said: this.action.name === "say" ? clip(String(this.parameters.message), 2000) : undefined,
      by: this.caller.label,
      actor: { kind: this.caller.kind, name: this.caller.name },
      agent: this.caller.agent,
      status: this.status,
      yielded: this.successor && true,
      error: this.error?.message,
    };
  }

  progress(progress: Progress): void {
    this.#underWay.resolve();
    this.lastReport = progress.message;
    this.request.progress?.(progress);
  }

  /** The result, once this order and any successors have ended. */
  async outcome(): Promise<unknown> {
    await this.ended;
    if (this.successor) return this.successor.outcome();
    if (this.error) throw this.error;
    return this.#result;
  }

  askToCancel(
    why: string,
    { yielding = false, by }: { yielding?: boolean; by?: Caller } = {},
  ): void {
    this.yielding = yielding;
    this.#cancel.abort(
      new Cancellation(`${this.action.name} was cancelled: ${why}.`, by, yielding),
    );
  }

  end(result: unknown, error?: TagalongError): void {
    this.#result = result;
    this.error = error;
    this.status = !error ? "done" : STATUS_BY_CODE[error.code] ?? "failed";
    this.#ended.resolve();
  }
}

const STATUS_BY_CODE: Record<string, OrderStatus> = {
  cancelled: "cancelled",
  unknown_outcome: "unknown",
};
