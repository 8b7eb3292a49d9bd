import type { Caller } from "./caller.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Happening } from "../games/events.ts";
import type { Feed } from "../../lib/feed.ts";

export interface TurnOrder {
  order: string[];
  /** After this long a turn ends by itself, so that a silent agent cannot stall the rest. */
  seconds: number;
}

/** Whose turn it is to change a game. The player's side and moderators need no turn. */
export class Turns {
  #index = 0;
  #endsAt = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #events: Feed<Happening>;

  constructor(readonly settings: TurnOrder, events: Feed<Happening>) {
    this.#events = events;
    this.#begin();
  }

  get current(): { agent: string; seconds_left: number } {
    const left = Math.ceil((this.#endsAt - Date.now()) / 1000);
    return { agent: this.settings.order[this.#index], seconds_left: left };
  }

  permit(caller: Caller): void {
    const { agent, seconds_left } = this.current;
    if (caller.agent === agent || caller.may("moderate")) return;
    throw new TagalongError(
      "not_your_turn",
      `It is ${agent}'s turn for up to ${seconds_left} s more. ` +
        `wait_for {"event": "turn"} returns when it ends.`,
    );
  }

  end(caller: Caller): void {
    this.permit(caller);
    this.#next();
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #next(): void {
    this.#index = (this.#index + 1) % this.settings.order.length;
    this.#begin();
    this.#events.add({ type: "turn", data: this.current });
  }

  #begin(): void {
    clearTimeout(this.#timer);
    this.#endsAt = Date.now() + this.settings.seconds * 1000;
    this.#timer = setTimeout(() => this.#next(), this.settings.seconds * 1000);
  }
}
