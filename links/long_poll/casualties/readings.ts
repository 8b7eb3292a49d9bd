import type { State } from "../../../core/api.ts";
import type { Fields } from "../../../lib/json.ts";
import { distance, type Point, point, round } from "./point.ts";
import type { Questions } from "./questions.ts";
import { type Body, type Interrupt, type Periodic, QUERY_ANSWER, read } from "./wire.ts";

export const STATE_NAMES = [
  "body",
  "position",
  "health",
  "max_health",
  "oxygen",
  "temperature",
  "conscious",
  "dead",
  "human",
  "interrupts",
];

const REASONS = [
  "died",
  "player_dead",
  "health_critical",
  "oxygen_low",
  "temperature_high",
  "temperature_low",
];
export const EVENTS: string[] = ["mod_busy", ...REASONS.map((reason) => `interrupt:${reason}`)];

/** The mod reports every 2.5 s while game time runs. */
const TOP_UP_MS = 3000;
/** An interrupt repeats twice a second while its cause lasts, and nothing says that it has ended. */
const INTERRUPT_OVER_MS = 3000;
const MOST_INTERRUPTS = 32;

export interface Bodies {
  ai?: Body;
  human?: Body;
}

/** Builds the shared state from the mod's periodic reports, its interrupts and our own queries. */
export class Readings {
  #questions: Questions;
  #changed: (state: State) => void;
  #bodies: Bodies = {};
  #askedAt = -Infinity;
  #reportedAt = -Infinity;
  /** When each reason was last heard. */
  #interrupts = new Map<string, number>();

  constructor(questions: Questions, changed: (state: State) => void) {
    this.#questions = questions;
    this.#changed = changed;
  }

  /** Whom the mod's orders, reports and rules concern: it switches without notice. */
  get body(): State["body"] {
    return this.#bodies.ai ? "companion" : this.#bodies.human && "human";
  }

  /** Empty in the menus. */
  get state(): State {
    const { human, ai: active = human } = this.#bodies;
    if (!active) return {};
    const self = describeBody(active);
    const other = human && active !== human && describeBody(human);
    const interrupts = this.#lasting();
    return {
      body: this.body,
      ...self,
      ...other && { human: { ...other, distance: distance(self.position, other.position) } },
      dead: interrupts.includes("player_dead"),
      interrupts,
    };
  }

  /** Reads both bodies now. */
  async refresh(): Promise<Bodies> {
    const [ai, human] = await this.#query("ai", "human");
    return this.#update({ ai, human });
  }

  /** Reads only the player, unless they have gone, which takes the companion with them. */
  async refreshHuman(): Promise<Bodies> {
    const [human] = await this.#query("human");
    return human ? this.#update({ ...this.#bodies, human }) : await this.refresh();
  }

  /** Asks for what the mod's reports leave out, and seldom, since it logs every message. */
  async topUp(): Promise<void> {
    const now = performance.now();
    if (now - this.#askedAt < TOP_UP_MS) return;
    if (!this.body) {
      // In the menus, it is enough to know that the game still answers.
      await this.#query();
      this.#changed(this.state);
    } else if (this.#bodies.ai || now - this.#reportedAt > TOP_UP_MS) {
      await this.refreshHuman();
    }
  }

  takePeriodic({ player, human }: Periodic): void {
    this.#reportedAt = performance.now();
    const known = this.#bodies;
    if (human) {
      const Position = { X: human.x, Y: human.y };
      this.#setBodies({ ai: player, human: known.human && { ...known.human, Position } });
    } else {
      this.#setBodies(known.ai && !known.human ? { ai: player } : { human: player });
    }
    this.#changed(this.state);
  }

  /** The event to report, or undefined for a repeat. */
  takeInterrupt({ reason, priority, data }: Interrupt): Fields | undefined {
    // This one only doubles the other two.
    if (reason === "temperature_critical") {
      reason = Number(data?.temp) < 35 ? "temperature_low" : "temperature_high";
    }
    const lasting = this.#lasting();
    const isNew = !lasting.includes(reason);
    if (isNew && lasting.length >= MOST_INTERRUPTS) return;
    this.#interrupts.set(reason, performance.now());
    if (!isNew) return;
    this.#changed(this.state);
    return { ...data, reason, priority, body: this.body };
  }

  /** With a range of 0, the game has one tile to scan. */
  async #query(...players: (keyof Bodies)[]): Promise<(Body | undefined)[]> {
    const askedAt = performance.now();
    const answers = await this.#questions.ask(
      players.map((player) => ({ type: "query", data: { player, range: 0 } })),
    );
    this.#askedAt = askedAt;
    return answers.map((answer) => read(QUERY_ANSWER, answer).player ?? undefined);
  }

  #update(bodies: Bodies): Bodies {
    this.#setBodies(bodies);
    this.#changed(this.state);
    return bodies;
  }

  #setBodies(bodies: Bodies): void {
    const before = this.body;
    this.#bodies = bodies;
    if (this.body !== before) this.#interrupts.clear();
  }

  #lasting(): string[] {
    for (const [reason, heardAt] of this.#interrupts) {
      if (performance.now() - heardAt > INTERRUPT_OVER_MS) this.#interrupts.delete(reason);
    }
    return [...this.#interrupts.keys()];
  }
}

export function describeBody(body: Body): State & { position: Point } {
  const items = [...Map.groupBy(body.Items ?? [], (item) => item)];
  const inventory = items.map(([item, { length }]) => ({ item, count: length }));
  return {
    position: point(body.Position.X, body.Position.Y),
    health: round(body.Health),
    max_health: body.MaxHealth,
    oxygen: round(body.Oxygen),
    temperature: round(body.Temperature),
    conscious: body.CurrentAction !== "unconscious",
    // The mod looks for items in the wrong place, so an empty list does not mean empty pockets.
    ...inventory.length && { inventory },
  };
}
