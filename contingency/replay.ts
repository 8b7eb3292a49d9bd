import { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Happening } from "../core/games/events.ts";
import type { Game } from "../core/games/game.ts";
import { TagalongError } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { RuleChecker } from "./checker.ts";
import { freshMs, obstacleIn } from "./engine/obstacle.ts";
import { RECHECK_MS, Trigger } from "./engine/trigger.ts";
import { valuesSeen } from "./language/inspect.ts";
import { HEADER, LINE, type Line } from "./record.ts";
import type { Rule } from "./rule.ts";

const STALE_MS = 5000;

/** What a replay finds, in the order in which it would have happened. */
export type ReplayEntry =
  | { ms: number; game: string; rule: Rule; parameters: unknown; values: Fields }
  | { game: string; rule: Rule; problem: string }
  | { unreadableLine: number };

interface ReplayedGame {
  game: Game;
  triggers: Trigger[];
  readAt: number;
  nextLook: number;
}

/**
 * Plays a recording to rules on a clock of its own. Nothing is run: each firing ends at once, and
 * the game goes on as it was recorded. `core` holds the commands, and no real game.
 */
export class Replay {
  /** How much of the recording has been played, in milliseconds. */
  now = 0;
  #games = new Map<string, ReplayedGame>();
  /** Kept through a game's reconnecting, as a live rule's cooldown and `once` are. */
  #triggers = new Map<string, Trigger>();

  constructor(
    readonly core: Core,
    readonly rules: Rule[],
    readonly found: (entry: ReplayEntry) => void,
  ) {}

  async play(lines: AsyncIterable<string>): Promise<void> {
    let number = 0;
    let offset: number | undefined;
    for await (const text of lines) {
      number++;
      if (text.trim() === HEADER) offset = this.now;
      else if (offset === undefined) break;
      else if (text.trim()) this.#take(parseLine(text), offset, number);
    }
    if (offset !== undefined) return;
    const advice = "Make one with tagalong serve --record FILE.";
    throw new TagalongError("bad_file", `That is not a recording of format 1. ${advice}`);
  }

  #take(line: Line | undefined, offset: number, number: number): void {
    if (!line) return this.found({ unreadableLine: number });
    this.#passTime(offset + line.ms);
    const { game: name, offers, state, gone = [], event: type, data = {} } = line;
    if (name && offers) this.#connect(name, offers);
    const games = name === undefined ? this.#games.values() : [this.#games.get(name) ?? []].flat();
    for (const replayed of games) {
      if (state) {
        const kept = Object.entries(replayed.game.state).filter(([key]) => !gone.includes(key));
        replayed.game.setState({ ...Object.fromEntries(kept), ...state });
        replayed.readAt = this.now;
      }
      if (type === "game_frozen" || type === "game_left") replayed.readAt = -Infinity;
      if (type) this.#look(replayed, { type, data });
      this.#look(replayed);
    }
  }

  #connect(name: string, { names, actions }: NonNullable<Line["offers"]>): void {
    this.#games.get(name)?.game.leave("it connected again");
    const link = { kind: "recording", send: (): Promise<void> => Promise.resolve() };
    const game = this.core.games.add({ name, link, actions, stateNames: names });
    const checker = new RuleChecker(this.core, Caller.player(), game);
    const rules = this.rules.filter((it) =>
      it.enabled && it.isFor({ name }) && !it.definition.in_game
    );
    const triggers = rules.flatMap((rule) => {
      const problem = checker.errorIn(rule)?.message;
      if (problem && rule.isStarter) return [];
      if (problem) return this.found({ game: name, rule, problem }) ?? [];
      const trigger = this.#triggers.get(rule.id + name) ?? new Trigger(rule);
      this.#triggers.set(rule.id + name, trigger);
      trigger.restart();
      trigger.actedOn = -1;
      return trigger;
    });
    this.#games.set(name, { game, triggers, readAt: -Infinity, nextLook: Infinity });
  }

  /** Lets the timers that fall due between two lines go off. */
  #passTime(until: number): void {
    while (true) {
      const [replayed] = [...this.#games.values()].sort((a, b) => a.nextLook - b.nextLook);
      if (!replayed || replayed.nextLook >= until) break;
      this.now = Math.max(this.now, replayed.nextLook);
      this.#look(replayed);
    }
    this.now = Math.max(this.now, until);
    for (const replayed of this.#games.values()) if (this.#isStale(replayed)) this.#look(replayed);
  }

  #isStale({ readAt }: ReplayedGame): boolean {
    return this.now - readAt > STALE_MS;
  }

  #look(replayed: ReplayedGame, event?: Happening): void {
    const { game, game: { state, readings } } = replayed;
    const { now } = this;
    const stale = this.#isStale(replayed);
    const reading = { number: readings, freshUntil: replayed.readAt + freshMs(game) };
    replayed.nextLook = Infinity;
    for (const trigger of replayed.triggers) {
      const { rule } = trigger;
      if (event && !rule.events.includes(event.type)) continue;
      if (obstacleIn(game, rule, stale)) {
        trigger.restart();
        continue;
      }
      let due = trigger.due({ state, event }, reading, now);
      if (due <= now) {
        const scope = { state, event: trigger.event };
        const parameters = rule.steps[0].parameters.fill(scope);
        const values = valuesSeen([rule.condition], scope);
        this.found({ ms: now, game: game.name, rule, parameters, values });
        trigger.spent = rule.definition.once === true;
        trigger.end("done", readings, now);
        due = trigger.due({ state }, reading, now);
      }
      if (trigger.reliesOnPast) due = Math.min(due, now + RECHECK_MS);
      // A rule that needs no state would otherwise fire all through a gap of any length.
      if (!stale) replayed.nextLook = Math.min(replayed.nextLook, due);
    }
  }
}

function parseLine(text: string): Line | undefined {
  try {
    return LINE.parse(JSON.parse(text)) as Line;
  } catch {
    return undefined;
  }
}
