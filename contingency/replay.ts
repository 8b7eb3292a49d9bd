import { Caller } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import { TagalongError } from "../lib/errors.ts";
import type { Happening } from "../core/games/events.ts";
import type { Game } from "../core/games/game.ts";
import type { Fields } from "../lib/json.ts";
import { obstacleIn } from "./engine/obstacle.ts";
import { Trigger } from "./engine/trigger.ts";
import { Fit } from "./fit.ts";
import { valuesSeen } from "./language/inspect.ts";
import { HEADER, LINE, type Line } from "./record.ts";
import type { Rule } from "./rule.ts";

const STALE_MS = 5000;

/** What a replay finds, in the order in which it would have happened. */
export type Finding =
  | { ms: number; game: string; rule: Rule; parameters: unknown; values: Fields }
  | { game: string; rule: Rule; problem: string }
  | { unreadableLine: number };

interface Stage {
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
  #stages = new Map<string, Stage>();
  /** Kept through a game's reconnecting, as a live rule's cooldown and `once` are. */
  #triggers = new Map<string, Trigger>();

  constructor(
    readonly core: Core,
    readonly rules: Rule[],
    readonly found: (finding: Finding) => void,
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
    const stages = name === undefined
      ? this.#stages.values()
      : [this.#stages.get(name) ?? []].flat();
    for (const stage of stages) {
      if (state) {
        const kept = Object.entries(stage.game.state).filter(([key]) => !gone.includes(key));
        stage.game.setState({ ...Object.fromEntries(kept), ...state });
        stage.readAt = this.now;
      }
      if (type === "game_frozen" || type === "game_left") stage.readAt = -Infinity;
      if (type) this.#look(stage, { type, data });
      this.#look(stage);
    }
  }

  #connect(name: string, { names, actions }: NonNullable<Line["offers"]>): void {
    this.#stages.get(name)?.game.leave("it connected again");
    const link = { kind: "recording", send: (): Promise<void> => Promise.resolve() };
    const game = this.core.games.add({ name, link, actions, stateNames: names });
    const fit = new Fit(this.core, Caller.player(), game);
    const rules = this.rules.filter((it) => it.enabled && it.isFor(name) && !it.definition.in_game);
    const triggers = rules.flatMap((rule) => {
      const problem = fit.faultIn(rule)?.message;
      if (problem) return this.found({ game: name, rule, problem }) ?? [];
      const trigger = this.#triggers.get(rule.id + name) ?? new Trigger(rule);
      this.#triggers.set(rule.id + name, trigger);
      trigger.restart();
      trigger.actedOn = -1;
      return trigger;
    });
    this.#stages.set(name, { game, triggers, readAt: -Infinity, nextLook: Infinity });
  }

  /** Lets the timers that fall due between two lines go off. */
  #passTime(until: number): void {
    while (true) {
      const [stage] = [...this.#stages.values()].sort((a, b) => a.nextLook - b.nextLook);
      if (!stage || stage.nextLook >= until) break;
      this.now = Math.max(this.now, stage.nextLook);
      this.#look(stage);
    }
    this.now = Math.max(this.now, until);
    for (const stage of this.#stages.values()) if (this.#isStale(stage)) this.#look(stage);
  }

  #isStale({ readAt }: Stage): boolean {
    return this.now - readAt > STALE_MS;
  }

  #look(stage: Stage, event?: Happening): void {
    const { game, game: { state, readings } } = stage;
    const { now } = this;
    const stale = this.#isStale(stage);
    stage.nextLook = Infinity;
    for (const trigger of stage.triggers) {
      const { rule } = trigger;
      if (event && !rule.events.includes(event.type)) continue;
      if (obstacleIn(game, rule, stale)) {
        trigger.restart();
        continue;
      }
      let due = trigger.due({ state, event }, readings, now);
      if (due <= now) {
        const scope = { state, event: trigger.event };
        const parameters = rule.steps[0].parameters.fill(scope);
        const values = valuesSeen([rule.condition], scope);
        this.found({ ms: now, game: game.name, rule, parameters, values });
        trigger.spent = rule.definition.once === true;
        trigger.end("done", readings, now);
        due = trigger.due({ state }, readings, now);
      }
      // A rule that needs no state would otherwise fire all through a gap of any length.
      if (!stale) stage.nextLook = Math.min(stage.nextLook, due);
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
