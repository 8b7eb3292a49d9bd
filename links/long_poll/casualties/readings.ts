import type { State } from "../../../core/api.ts";
import type { Fields } from "../../../lib/json.ts";
import { type Sighting, toSightings } from "./entities.ts";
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
  "inventory",
  "human",
  "entities",
  "interrupts",
];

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
  /** Only periodic reports have these, so they are kept between them. */
  #sightings?: Sighting[];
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
    const seen = <T extends { position: Point }>(it: T): T & { distance: number } => ({
      ...it,
      distance: distance(self.position, it.position),
    });
    return {
      body: this.body,
      ...self,
      ...human && active !== human && { human: seen(describeBody(human)) },
      ...this.#sightings &&
        { entities: this.#sightings.map(seen).sort((a, b) => a.distance - b.distance) },
      interrupts: this.#lasting(),
    };
  }

  /** Reads both bodies now. With a range of 0, the game has one tile to scan. */
  async refresh(): Promise<Bodies> {
    const answers = await this.#questions.ask(
      ["ai", "human"].map((player) => ({ type: "query", data: { player, range: 0 } })),
    );
    const [ai, human] = answers.map((answer) => read(QUERY_ANSWER, answer).player ?? undefined);
    this.#setBodies({ ai, human });
    this.#changed(this.state);
    return { ai, human };
  }

  takePeriodic({ player, human, environment }: Periodic): void {
    const known = this.#bodies;
    if (human) {
      const Position = { X: human.x, Y: human.y };
      this.#setBodies({ ai: player, human: known.human && { ...known.human, Position } });
    } else {
      this.#setBodies(known.ai && !known.human ? { ai: player } : { human: player });
    }
    this.#sightings = toSightings(environment?.Entities ?? [], human ?? undefined);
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

  #setBodies(bodies: Bodies): void {
    const before = this.body;
    this.#bodies = bodies;
    if (this.body === before) return;
    this.#sightings = undefined;
    this.#interrupts.clear();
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
