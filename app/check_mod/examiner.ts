import type { Fields } from "../../lib/json.ts";
import type { Action } from "../../core/games/action.ts";
import { schemaReader } from "../../lib/validate.ts";
import { type Envelope, toLine } from "../../links/long_poll/envelope.ts";
import type { HeldPoll } from "../../links/long_poll/held_poll.ts";
import { toActions } from "../../links/long_poll/native/reading.ts";
import type { FromMod, ToMod } from "../../links/long_poll/native/wire.ts";
import { schemaProblems } from "./schemas.ts";
import { Endpoint } from "./endpoint.ts";
import type { Transcript } from "./transcript.ts";

/** After this long the bridge itself takes a game for frozen. */
export const PATIENCE_MS = 5000;
/** The protocol's one second, with room for a slow frame. */
export const HEARTBEAT_MS = 1500;

const NO_SUCH_ACTION = "check_mod_no_such_action";

export interface OrderLine extends Envelope {
  data: ToMod["order"];
}

/** The mod has not done something that the remaining checks need. */
export class Silence extends Error {}

/** What checks do to a mod: send it lines, and wait for what they should cause. */
export class Examiner {
  readonly endpoint: Endpoint = new Endpoint();
  readonly transcript: Transcript = this.endpoint.transcript;
  #seq = 0;
  #orders = 0;

  constructor(readonly mayChange: boolean) {}

  get actions(): Action[] {
    return toActions(this.transcript.hello!);
  }

  /** Whether the bridge would let these parameters through to an action, by default. */
  accepts({ schema, dangerous }: Action, parameters: Fields): boolean {
    if (dangerous || schemaProblems(schema).length) return false;
    return !schemaReader(schema).read(parameters).problems.length;
  }

  async expect<T>(test: () => T, complaint: string): Promise<NonNullable<T>> {
    const value = await this.endpoint.until(test, PATIENCE_MS);
    if (!value) throw new Silence(complaint);
    return value;
  }

  /** By default an order for no action at all, which is safe in any game. */
  order(action = NO_SUCH_ACTION, parameters: Fields = {}): OrderLine {
    return { type: "order", data: { id: `check${++this.#orders}`, action, parameters } };
  }

  /** Answers one poll, whatever its `ack`. */
  async answerPoll(...lines: Envelope[]): Promise<void> {
    (await this.#openPoll()).answer(lines.map(toLine).join(""));
  }

  /** Numbers the lines, and repeats them in every poll until they are acknowledged. */
  async send(...lines: Envelope[]): Promise<void> {
    const { endpoint } = this;
    if (endpoint.ack > this.#seq) {
      throw new Silence('"ack" is above any "seq" of this epoch. Set it to 0 with each epoch.');
    }
    for (const line of lines) line.seq = ++this.#seq;
    await this.answerPoll(...lines);
    await this.expect(() => {
      if (endpoint.ack >= this.#seq) return true;
      endpoint.poll?.answer(lines.filter(({ seq }) => seq! > endpoint.ack).map(toLine).join(""));
    }, `"ack" never rose to the "seq" of the last line sent, of type "${lines.at(-1)!.type}".`);
  }

  results({ data }: OrderLine): FromMod["order_result"][] {
    return this.transcript.results.get(data.id) ?? [];
  }

  result(order: OrderLine): Promise<FromMod["order_result"]> {
    const { action } = order.data;
    const what = action === NO_SUCH_ACTION ? "an action that it does not have" : action;
    return this.expect(() => this.results(order)[0], `An order for ${what} got no order_result.`);
  }

  async run(order: OrderLine): Promise<FromMod["order_result"]> {
    await this.send(order);
    return await this.result(order);
  }

  /** Two round trips, after which the mod has had its chance to act on what came before. */
  async settle(): Promise<void> {
    await this.run(this.order());
    await this.run(this.order());
  }

  /** Starts an epoch, which the mod hears of by its heartbeat. Its old poll then gets `stale`. */
  async restart(...stale: Envelope[]): Promise<FromMod["hello"]> {
    const { endpoint, transcript } = this;
    const old = await this.#openPoll();
    endpoint.restart();
    this.#seq = 0;
    const greeted = await endpoint.until(() => transcript.greeted, HEARTBEAT_MS);
    old.answer(greeted ? stale.map(toLine).join("") : "");
    await this.expect(() => transcript.greeted, "No hello came under a new epoch.");
    return transcript.hello!;
  }

  async #openPoll(): Promise<HeldPoll> {
    await this.expect(() => this.endpoint.poll?.open, "No poll is open. Keep one open always.");
    return this.endpoint.poll!;
  }
}
