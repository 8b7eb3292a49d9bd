import { within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import type { Fields } from "../../lib/json.ts";
import type { Link } from "../../core/games/link.ts";
import type { Order } from "../../core/orders/order.ts";
import { keepBusy } from "../busy.ts";
import { awaitReply, notSent } from "../deadline.ts";
import { outcomeOf } from "./outcome.ts";
import { takePicture } from "./pictures.ts";
import type { Pool } from "./pool.ts";
import type { Reports } from "./reports.ts";
import { PICTURE_TOOLS } from "./rimworld.ts";
import type { Session } from "./session.ts";
import type { Settings } from "./settings.ts";
import { checkForLibGab, type Offer, secondsAskedFor } from "./tools.ts";

const DEFAULT_SECONDS = 60;

/** Carries orders to a GABP mod as calls of its tools. */
export class GabpLink implements Link {
  readonly kind = "gabp";
  game!: Game;

  constructor(
    private settings: Settings,
    private offers: Map<string, Offer>,
    private pool: Pool,
    private reports: Reports,
  ) {}

  send(order: Order): Promise<unknown> {
    const offer = this.offers.get(order.action.name)!;
    const call = (parameters: Fields): Promise<unknown> => this.#call(order, offer, parameters);
    const isPicture = offer.tool && PICTURE_TOOLS.includes(offer.tool.name);
    return isPicture ? takePicture(order, call) : call(order.parameters);
  }

  async acknowledge(id: string): Promise<void> {
    const session = await this.pool.borrow(true);
    await this.reports.acknowledge(id, session).finally(() => this.pool.giveBack(session));
  }

  async #call(order: Order, offer: Offer, parameters: Fields): Promise<unknown> {
    const { timeout = DEFAULT_SECONDS, arguments_key: key = "arguments" } = this.settings;
    const { readOnly } = order.action;
    const session = await this.#sessionFor(order, timeout);
    try {
      order.signal.throwIfAborted();
      if (session.isLibGab) checkForLibGab(offer, parameters);
    } catch (error) {
      this.pool.giveBack(session);
      throw error;
    }
    const params = offer.tool ? { name: offer.tool.name, [key]: parameters } : parameters;
    // A call that is given up keeps its session until the reply comes, as it keeps a game's thread.
    const reply = session.request(offer.method, params)
      .finally(async () => {
        // The event of a fault that this change caused could arrive after the next had been sent.
        if (!readOnly) await this.reports.refreshAttention(session).catch(() => {});
        this.pool.giveBack(session);
      });
    const seconds = timeout + secondsAskedFor(offer, parameters);
    // After a change, the late reply is the only sign that the mod is free.
    const onGiveUp = (): unknown => readOnly || keepBusy(this.game, reply);
    return outcomeOf(order, await awaitReply(order, reply, { seconds, onGiveUp }));
  }

  async #sessionFor(order: Order, seconds: number): Promise<Session> {
    const { readOnly, concurrent } = order.action;
    const borrowing = this.pool.borrow(!readOnly && !concurrent);
    const session = await within(seconds * 1000, borrowing).catch(({ message }) => {
      throw notSent(order, message);
    });
    if (session) return session;
    borrowing.then((late) => this.pool.giveBack(late), () => {});
    const cause = `earlier calls have kept the game busy for ${seconds} s`;
    throw new TagalongError("timeout", `${order.action.name} was not sent: ${cause}.`);
  }
}
