import type { Context } from "tagalong";
import { gather, Shortfall } from "../commands/gather.ts";
import { distance, type Land } from "./approach.ts";
import type { Catalogue, Position, WildBlock } from "./catalogue.ts";
import { Explorer } from "./explorer.ts";
import { readBody, setback, wasInterrupted } from "./orders.ts";
import type { Carried } from "./plan.ts";
import { Planner } from "./planner.ts";
import { describe, ingredientsOf, type Task } from "./tasks.ts";

export interface Goal {
  /** As it was asked for, and the exact names that this can mean. */
  item: string;
  items: string[];
  count: number;
}

type Gathering = Extract<Task, { do: "gather" }>;

const MAX_SETBACKS = 10;
/** Legs of a search or a descent, since the last thing that it found. */
const MAX_LEGS = 80;
/** A task that ends well but brings the goal no nearer must not go on for ever. */
const MAX_TASKS = 500;
const LEGS_A_CHOICE = 6;
const DESCENT_LEG = 30;
const GATHER_RANGE = 48;

/** One run of `obtain`: does the first task of a plan, looks around, and plans again. */
export class Expedition {
  #explorer: Explorer;
  #nearest?: Land["nearest"];
  /** Where a block was in sight but could not be had. */
  #barren: { block: string; position: Position }[] = [];
  #spare: Record<string, number> = {};
  #legs = 0;
  /** What it is walking to. Two far blocks may take turns at seeming the better, so it keeps to one for a while. */
  #sought?: WildBlock;

  constructor(
    readonly context: Context,
    readonly catalogue: Catalogue,
    readonly goal: Goal,
    readonly start: { position: Position; carried: Carried },
  ) {
    this.#explorer = new Explorer(context.game, start.position);
  }

  /** What is left to do. Throws if there is no way. */
  async plan(): Promise<Task[]> {
    const { game } = this.context;
    const { position, carried } = await readBody(game);
    if (this.held(carried) >= this.goal.count) return [];
    if (!this.#nearest) {
      this.#nearest = (await game.order<Partial<Land>>("survey")).nearest ?? {};
      if (position.y >= 0) this.#explorer.markSearched(position);
    }
    const nearest = { ...this.#nearest };
    for (const { block, position: tried } of this.#barren) {
      if (nearest[block] && distance(nearest[block], tried) < GATHER_RANGE) delete nearest[block];
    }
    const distanceTo = this.#explorer.distancesFrom(position);
    const planner = new Planner(this.catalogue, { position, nearest, distanceTo }, carried);
    const tasks = planner.plan(this.goal.items, this.goal.count);
    if (!tasks) {
      const { item, items } = this.goal, lacking = planner.lacking(items);
      if (!lacking) throw new Error(`Cannot obtain ${item}: it takes more than can be carried.`);
      const what = items.includes(lacking) ? "it" : `the ${lacking} that it needs`;
      throw new Error(
        `Cannot obtain ${item}: ${what} comes from no recipe or wild block within reach. ` +
          "It may come from a mob or another dimension, or be a crop, which the command farm grows.",
      );
    }
    const searches = tasks.some((it) => it.do === "gather" && it.approach.by === "walking");
    if (!searches || this.#explorer.hasMap) return tasks;
    await this.#explorer.readMap();
    return await this.plan();
  }

  held(carried: Carried): number {
    return carried.reduce((sum, it) => sum + (this.goal.items.includes(it.item) ? it.count : 0), 0);
  }

  /** Works until the goal is carried. Returns why it gave up, if it did. */
  async work(): Promise<string | undefined> {
    let setbacks = 0, longest = 1, fraction = 0;
    for (let done = 0; done < MAX_TASKS; done++) {
      const tasks = await this.plan();
      if (!tasks.length) return;
      const [task] = tasks, kept = this.goal.items.map((item) => [item, this.goal.count]);
      this.#spare = { ...ingredientsOf(tasks), ...Object.fromEntries(kept) };
      longest = Math.max(longest, tasks.length);
      fraction = Math.max(fraction, 0.9 * (1 - tasks.length / longest));
      this.context.progress({ fraction, message: describe(task) });

      const problem = await setback(this.#perform(task));
      const isFull = problem instanceof Shortfall && problem.reason === "full";
      if (isFull && await this.#makeRoom()) continue;
      if (problem && !wasInterrupted(problem)) setbacks++;
      if (!problem && task.do === "gather" && task.approach.by === "sight") setbacks = 0;
      if (setbacks === MAX_SETBACKS) return `it could not ${describe(task)}. ${problem?.message}`;
      if (this.#legs > MAX_LEGS) return `it lacks ${task.count} ${task.item}, and found none.`;
    }
    return `it was not done after ${MAX_TASKS} tasks.`;
  }

  async #perform(task: Task): Promise<void> {
    const { game, call } = this.context;
    if (task.do === "craft") {
      const { grid, times, item, recipe: { width } } = task;
      await game.order("craft_grid", { grid, width, times, item });
    } else if (task.do === "smelt") {
      await call("smelt", { item: task.input, count: Math.min(task.times, 64), fuel: task.fuel });
    } else {
      const walksOn = this.#sought && !this.#nearest?.[this.#sought.block] &&
        this.#legs % LEGS_A_CHOICE > 0;
      this.#sought = task.approach.by !== "walking"
        ? undefined
        : walksOn
        ? this.#sought
        : task.source;
      this.#nearest = undefined;
      await (task.approach.by === "sight" ? this.#gather(task) : this.#search(task));
    }
  }

  async #gather({ item, count, source }: Gathering): Promise<void> {
    const wish = { item, count: Math.min(count, 1000), range: GATHER_RANGE, spare: this.#spare };
    try {
      await gather(wish, this.context);
      this.#legs = 0;
    } catch (error) {
      if (!(error instanceof Shortfall)) throw error;
      if (error.gained) this.#legs = 0;
      if (error.reason === "none left" || error.reason === "out of reach") {
        const { position } = await readBody(this.context.game);
        this.#barren.push({ block: source.block, position });
      }
      // To use up a place is no setback.
      if (error.reason !== "none left") throw error;
    }
  }

  /** Goes one leg towards where a block should be. */
  async #search({ approach }: Gathering): Promise<void> {
    const { game } = this.context;
    this.#legs++;
    let problem;
    if (approach.by === "digging") {
      const { position: { x, y, z } } = await readBody(game);
      const drop = Math.max(-DESCENT_LEG, Math.min(DESCENT_LEG, approach.y - y));
      // At the right depth already, it goes on sideways.
      const aside = Math.abs(drop) < 8 ? DESCENT_LEG : 0;
      const to = { x: Math.round(x + aside), y: Math.round(y + drop), z: Math.round(z) };
      const walk = { ...to, arrival_distance: 5, tunnel: true, spare: this.#spare };
      problem = await setback(game.order("move_to", walk));
      if (!problem) return;
      // Water or lava may lie under this spot and not under the next.
      const angle = this.#legs * 2.4;
      const beside = { x: x + 16 * Math.cos(angle), z: z + 16 * Math.sin(angle) };
      if (y < 0) await setback(game.order("move_to", { ...walk, ...beside, y }));
      else await this.#explorer.advance(await this.#explorer.readMap(), this.#spare);
    } else {problem = await this.#explorer.advance(
        [...this.#sought!.biomes, this.#sought!.block],
        this.#spare,
      );}
    if (problem) throw problem;
  }

  /** Drops something that it picked up on the way and has no use for. Returns whether it had any. */
  async #makeRoom(): Promise<boolean> {
    const { game } = this.context;
    const dug = new Set(this.catalogue.sources.flatMap(({ drops }) => Object.keys(drops)));
    const isOwn = (item: string): boolean => this.start.carried.some((it) => it.item === item);
    const rubble = (await readBody(game)).carried
      .filter(({ item }) => dug.has(item) && !isOwn(item) && !this.#spare[item])
      .sort((a, b) => b.count - a.count)[0];
    if (rubble) await game.order("drop_item", { item: rubble.item });
    return rubble !== undefined;
  }

  /** Goes back to where it set out. Returns why it cannot, if so. */
  async goHome(): Promise<string | undefined> {
    const { game, progress } = this.context, home = this.start.position;
    const spare = Object.fromEntries(this.goal.items.map((item) => [item, this.goal.count]));
    let problem;
    for (let failures = 0; failures < 3;) {
      const { position } = await readBody(game), far = distance(position, home);
      if (far < 5) return;
      progress({ fraction: 0.9, message: "coming back" });
      const walk = { ...home, arrival_distance: 3 + failures, tunnel: true, spare };
      problem = await setback(game.order("move_to", walk));
      if (!problem) return;
      const now = (await readBody(game)).position;
      if (distance(now, home) > far - 8) failures++;
      // From the surface, and from one side, the way may be open.
      const aside = { x: now.x + (failures % 2 ? 20 : -20), z: now.z + 20, arrival_distance: 6 };
      if (failures) await setback(game.order("move_to", { ...aside, tunnel: true, spare }));
    }
    return problem?.message;
  }
}
