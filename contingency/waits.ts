/** The three things that `wait_for` can wait for. */
import type { Caller } from "../core/access/caller.ts";
import type { Call } from "../core/calls/command.ts";
import { SHARED_EVENTS } from "../core/companion.ts";
import type { Core } from "../core/core.ts";
import { didYouMean, TagalongError } from "../lib/errors.ts";
import type { Event } from "../core/games/events.ts";
import { type Fields, isFields } from "../lib/json.ts";
import { describeProgress, type OrderRecord } from "../core/orders/order.ts";
import { canSee, gameWords, visibleState } from "../core/access/fog.ts";
import { at } from "./rule_error.ts";
import { Expression } from "./language/compile.ts";
import { valuesSeen, Vocabulary } from "./language/inspect.ts";
import { OWN_EVENTS } from "./language/mentions.ts";

/** The events that have ended a wait of each caller. */
const used = new WeakMap<Caller, WeakSet<Event>>();

/** One call's wait. The first of the things that it is told to wait for ends it. */
export class Wait {
  #core: Core;
  #call: Call;
  #outcome = Promise.withResolvers<Fields>();
  #over = false;
  #cleanUps: (() => void)[] = [];
  #reports: (() => Fields)[] = [];

  constructor(core: Core, call: Call) {
    this.#core = core;
    this.#call = call;
    // It can fail while another of its parts is still being set up.
    this.#outcome.promise.catch(() => {});
  }

  get outcome(): Promise<Fields> {
    return this.#outcome.promise;
  }

  /** How things stand, for a wait that has run out of time. */
  get sofar(): Fields {
    return Object.assign({}, ...this.#reports.map((report) => report()));
  }

  fail(error: unknown): void {
    this.#over = true;
    this.#outcome.reject(error);
  }

  /** Ends it unmet, so that it takes no event that the caller's next wait should have. */
  endEarly(why: string): void {
    this.#over = true;
    this.#outcome.resolve({
      met: false,
      ended_early: `${why}; wait again to go on`,
      ...this.sofar,
    });
  }

  close(): void {
    this.#over = true;
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  async forCondition(text: string): Promise<void> {
    const { games } = this.#core;
    const { caller } = this.#call;
    const condition = at(["condition"], () => new Expression(text));
    const { names, events } = condition;
    const game = names.length ? await games.reach(caller, this.#call.game) : undefined;
    at(["condition"], () => new Vocabulary(caller, game).check(condition));
    const state = (): Fields => visibleState(caller, game?.state ?? {});
    if (game) this.#cleanUps.push(game.watches.need(names));
    const test = (event?: Event): void => {
      if (game?.stale) return;
      const scope = { state: state(), event };
      if (condition.evaluate(scope) !== true) return;
      this.#meet({ values: valuesSeen([condition], scope) }, event);
    };
    this.#reports.push(() => ({
      values: valuesSeen([condition], { state: state() }),
      stale: game?.stale || undefined,
    }));
    test();
    if (events.length) this.#listen((event) => events.includes(event.type) && test(event));
    if (!game) return;
    this.#cleanUps.push(games.changed.add((changed) => {
      if (changed !== game) return;
      if (game.status !== "gone") return test();
      this.fail(new TagalongError("no_game", `${game.name} went away during the wait.`));
    }));
  }

  forEvent(type: string): void {
    const { games } = this.#core;
    const { caller } = this.#call;
    const seen = (): Event[] => games.events.after(0).filter((it) => canSee(caller, it));
    this.#reports.push(() => {
      const types = new Set([
        ...SHARED_EVENTS,
        ...OWN_EVENTS,
        ...games.peek(caller, this.#call.game)?.events ?? [],
        "game_connected",
        ...seen().map((it) => it.type),
      ]);
      return { hint: !types.has(type) && didYouMean(type, types).trim() || undefined };
    });
    // A game that connected before this wait began still counts, if the caller has not used one.
    const [early] = type === "game_connected" && caller.game === undefined
      ? seen().filter((it) =>
        it.type === type && games.peek(caller, this.#call.game)?.name === it.game
      )
        .slice(-1)
      : [];
    if (early && !used.get(caller)?.has(early)) this.#meet({}, early);
    // The player may have pressed Stop again since.
    const isOutdated = (): boolean =>
      type === "resumed" && this.#core.holds.stopped(games.peek(caller, this.#call.game));
    this.#listen((event) => event.type === type && !isOutdated() && this.#meet({}, event));
  }

  forOrder(id: string): void {
    const { calls, games } = this.#core;
    const { caller } = this.#call;
    const call = calls.find(caller, id);
    if (call) {
      this.#reports.push(() => ({
        status: "running",
        order: id,
        progress: call.progress && describeProgress(call.progress),
      }));
      call.result.then((result) => this.#meet(withImage(result)), (error) => this.fail(error));
      return;
    }
    const ended = ({ status, error }: OrderRecord, result?: unknown): void =>
      this.#meet({ status, ...gameWords(caller, { error, ...withImage(result) }) });
    const { open, record } = games.findOrder(caller, id);
    if (!open) return ended(record);
    this.#reports.push(() => ({ status: open.latest.status }));
    open.outcome().catch(() => {}).then((result) => ended(open.latest.record, result));
  }

  /** Hears the events since the caller's last reply that no wait has had, then each new one. */
  #listen(hear: (event: Event) => void): void {
    const { events } = this.#core.games;
    const { caller, game = caller.game } = this.#call;
    const offer = (event: Event): void => {
      if (canSee(caller, event) && (event.game ?? game) === (game ?? event.game)) hear(event);
    };
    for (const event of events.after(caller.cursor)) {
      if (!used.get(caller)?.has(event)) offer(event);
    }
    this.#cleanUps.push(events.added.add(offer));
  }

  #meet(found: Fields, event?: Event): void {
    if (this.#over) return;
    this.#over = true;
    const { caller } = this.#call;
    if (event) used.set(caller, (used.get(caller) ?? new WeakSet()).add(event));
    this.#outcome.resolve({
      met: true,
      ...found,
      ...event && { event: event.type, game: event.game, data: event.data },
    });
  }
}

/** A reply shows an image only if it stands at the top of the result. */
function withImage(result: unknown): Fields {
  if (!isFields(result) || !isFields(result.image)) return { result };
  const { image, ...rest } = result;
  return { result: rest, image };
}
