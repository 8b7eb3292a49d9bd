import { approachTo, digsPerBlock, type Land } from "./approach.ts";
import { type Catalogue, cheapest, membersOf, type Recipe, tally, type Tool } from "./catalogue.ts";
import { lacking } from "./lacking.ts";
import { add, after, type Carried, digsLeft, emptyPlan, type Plan, wear } from "./plan.ts";
import { type Digging, Prices, SECONDS_A_CRAFT, secondsEach, type Way } from "./prices.ts";
import { arrange, type Task } from "./tasks.ts";

/** Ways tried in one plan. Large modpacks have too many to try them all. */
const MAX_TRIES = 3000;
/** The inventory is 32 stacks. */
const MAX_CARRIED = 2000;
/** Below this height, tools are made as they run out, since a spare may mean a climb for wood. */
const UNDERGROUND = -10;
const DIGS_IN_HAND = 20;

/** Works out how to come by an item, from what is carried and what the land offers. */
export class Planner {
  #ways: Map<string, Way[]>;
  /** Prices with empty hands, and with what is carried. */
  #fresh: Prices;
  #stocked: Prices;
  #tries = 0;

  constructor(readonly catalogue: Catalogue, readonly land: Land, readonly carried: Carried) {
    const diggings = catalogue.sources.flatMap((source) => {
      const approach = approachTo(source, land);
      return approach ? Object.keys(source.drops).map((item) => ({ item, source, approach })) : [];
    });
    const ways = [...diggings, ...catalogue.recipes];
    this.#ways = Map.groupBy(ways, ({ item }) => item);
    this.#fresh = new Prices(catalogue, ways);
    const held = carried.map(({ item }): [string, number] => [item, this.#fresh.ofCarried(item)]);
    this.#stocked = new Prices(catalogue, ways, held);
  }

  /** What to do until `count` of these items are carried. Undefined if there is no way. */
  plan(items: string[], count: number): Task[] | undefined {
    this.#tries = 0;
    const found = this.#take(items, count, emptyPlan(this.carried), []);
    return found && arrange(found.plan.tasks);
  }

  /** What stands in the way of items that have no plan. Undefined if it is only their number. */
  lacking(items: string[]): string | undefined {
    return lacking(this.#fresh, items);
  }

  #recipes(items: string[]): Recipe[] {
    return items.flatMap((it) => this.#ways.get(it) ?? []).filter((way) => "grid" in way);
  }

  /** Uses up some of these items, from stock or else newly made, and names each one used. */
  #take(
    items: string[],
    count: number,
    plan: Plan,
    making: string[],
  ): { names: string[]; plan: Plan } | undefined {
    if (count > MAX_CARRIED) return undefined;
    const names: string[] = [];
    items = items.filter((item) => !making.includes(item));
    while (true) {
      const inStock = items.filter((item) => plan.stock[item] > 0)
        .sort((a, b) => this.#fresh.ofCarried(a) - this.#fresh.ofCarried(b));
      for (const item of inStock) {
        const taken = Math.min(plan.stock[item], count - names.length);
        names.push(...Array(taken).fill(item));
        plan = { ...plan, stock: add(plan.stock, item, -taken) };
      }
      if (names.length === count) return { names, plan };
      const short = count - names.length;
      const next = this.#convert(items, short, plan, making) ??
        this.#make(items, short, plan, making);
      if (!next) return undefined;
      plan = next;
    }
  }

  /** Where any of several items will do, as with planks, uses up each kind of log before felling more. */
  #convert(items: string[], count: number, plan: Plan, making: string[]): Plan | undefined {
    const recipe = items.length > 1 &&
      this.#recipes(items).find(({ grid, cooked, count }) =>
        !cooked && count > 1 && grid.length === 1 && plan.stock[grid[0]] > 0 &&
        !making.includes(grid[0])
      );
    if (!recipe) return undefined;
    const most = plan.stock[recipe.grid[0]] * recipe.count;
    return this.#follow(recipe, Math.min(count, most), plan, making);
  }

  /** Adds `count` of one of these items to the stock. What is carried may not be enough for the way that it favours. */
  #make(items: string[], count: number, plan: Plan, making: string[]): Plan | undefined {
    const ways = items.flatMap((item) => this.#ways.get(item) ?? []);
    const made = (way: Way): number =>
      "count" in way ? Math.ceil(count / way.count) * way.count : count;
    const tried = new Map<Way, Plan | undefined>();
    for (const prices of [this.#stocked, this.#fresh]) {
      const ranked = ways.map((way) => ({ way, price: prices.ofWay(way) * made(way) }))
        .filter(({ price }) => price < Infinity).sort((a, b) => a.price - b.price);
      for (const { way } of ranked) {
        if (!tried.has(way)) tried.set(way, this.#follow(way, count, plan, making));
        if (tried.get(way)) break;
      }
    }
    return cheapest(tried.values(), (it) => it?.seconds ?? Infinity);
  }

  #follow(way: Way, count: number, plan: Plan, making: string[]): Plan | undefined {
    if (++this.#tries > MAX_TRIES) return undefined;
    making = [...making, way.item];
    if ("source" in way) return this.#gather(way, count, plan, making);
    const times = Math.ceil(count / way.count);
    const supplied = this.#supply(way, times, plan, making);
    if (!supplied) return undefined;
    const runs = [...Map.groupBy(supplied.grids, String).values()];
    let next: Plan | undefined = supplied.plan;
    for (const { 0: grid, length: times } of runs) {
      const task = { item: way.item, count: times * way.count, recipe: way, times };
      const seconds = times * (way.seconds ?? SECONDS_A_CRAFT);
      const fuelled = next && way.cooked && this.#fuel(seconds, next, making);
      if (fuelled) {
        const smelt: Task = { ...task, do: "smelt", input: grid[0], fuel: fuelled.names[0] };
        next = after(smelt, seconds, fuelled.plan);
      } else if (next && !way.cooked) {
        next = after({ ...task, do: "craft", grid }, seconds, next);
      } else return undefined;
    }
    return next;
  }

  /** Gets a recipe's ingredients and its table or furnace, and fills in the grid of each run. */
  #supply(
    recipe: Recipe,
    times: number,
    plan: Plan,
    making: string[],
  ): { grids: string[][]; plan: Plan } | undefined {
    const supplies = new Map<string, string[]>();
    // Exact names go first, or a group might use up what only they can take.
    const isGroup = (name: string): number => +name.startsWith("group:");
    for (const [name, each] of tally(recipe.grid).sort(([a], [b]) => isGroup(a) - isGroup(b))) {
      const taken = this.#take(membersOf(this.catalogue, name), each * times, plan, making);
      if (!taken) return undefined;
      supplies.set(name, taken.names);
      plan = taken.plan;
    }
    const station = recipe.cooked ? this.catalogue.furnace : recipe.station;
    if (station && making.includes(station)) return undefined;
    const ready = station && !plan.life[station] ? this.#make([station], 1, plan, making) : plan;
    if (!ready) return undefined;
    const fill = (): string[] => recipe.grid.map((name) => supplies.get(name)?.pop() ?? "");
    return { grids: Array.from({ length: times }, fill), plan: ready };
  }

  #fuel(
    seconds: number,
    plan: Plan,
    making: string[],
  ): { names: string[]; plan: Plan } | undefined {
    const options = Object.entries(this.catalogue.fuels ?? {})
      .filter(([item]) => !making.includes(item))
      .map(([item, burns]) => ({ item, count: Math.floor(seconds / burns) + 1 }));
    const attempts = [
      cheapest(options, ({ item, count }) => this.#stocked.of(item) * count),
      cheapest(options, ({ item, count }) => this.#fresh.of(item) * count),
      options.find(({ item, count }) => plan.stock[item] >= count),
    ].map((fuel) => fuel && this.#take([fuel.item], fuel.count, plan, making));
    return cheapest(attempts, (it) => it?.plan.seconds ?? Infinity);
  }

  #gather(way: Digging, count: number, plan: Plan, making: string[]): Plan | undefined {
    const { item, source, approach } = way;
    const digs = approach.digs + count / source.drops[item] * digsPerBlock(source);
    const equipped = this.#equip(source.tools, digs, plan, making);
    if (!equipped) return undefined;
    const task: Task = { do: "gather", item, count, source, approach, tool: equipped.tool.item };
    const been = plan.tasks.some((it) => it.do === "gather" && it.source === source);
    const seconds = (been ? 0 : approach.seconds) + count * secondsEach(way, equipped.tool);
    return after(task, seconds, equipped.plan);
  }

  /** Sees that the tools last for some digs, and wears them by that much. */
  #equip(
    tools: Tool[],
    digs: number,
    plan: Plan,
    making: string[],
  ): { tool: Tool; plan: Plan } | undefined {
    const wanted = this.land.position.y < UNDERGROUND ? Math.min(digs, DIGS_IN_HAND) : digs;
    const fastestFirst = tools.toSorted((a, b) => a.seconds - b.seconds);
    const short = tools.reduce((rest, tool) => rest - digsLeft(plan, tool), wanted);
    if (short <= 0) {
      return {
        tool: fastestFirst.find((it) => digsLeft(plan, it) > 0)!,
        plan: wear(plan, fastestFirst, wanted),
      };
    }
    const needed = (tool: Tool): number => Math.ceil(short / tool.uses!);
    const price = (tool: Tool): number =>
      this.#stocked.of(tool.item) * needed(tool) + tool.seconds * short;
    const choices = tools.filter((tool) => !making.includes(tool.item) && price(tool) < Infinity);
    const attempts = choices.sort((a, b) => price(a) - price(b)).values().flatMap((tool) => {
      const made = this.#make([tool.item], needed(tool), plan, making);
      return made ? [{ tool, plan: wear(made, fastestFirst, wanted) }] : [];
    });
    // A carried tool looks cheap even where another like it is dear, so the next is tried too.
    return cheapest(attempts.take(2), (it) => it.plan.seconds + it.tool.seconds * short);
  }
}
