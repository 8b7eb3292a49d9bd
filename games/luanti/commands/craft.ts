import { command, type Context, z } from "tagalong";

interface Recipe {
  item: string;
  count: number;
  cooked?: boolean;
  /** The block that it is crafted at, if it needs one. */
  station?: string;
  width: number;
  /** Item names, groups such as "group:wood", and "" for a gap. */
  grid: string[];
}

/** What a name or a group stands for, and how each of those is made. */
type Entry = { items: string[]; recipes: Recipe[] };

/** An imagined future. It is copied, never changed, so that a dead end costs nothing. */
interface Plan {
  stock: Record<string, number>;
  steps: { grid: string[]; width: number }[];
  missing: string[];
}

const MAX_DEPTH = 5;
/** Recipes tried for one item. Large modpacks have too many ways to try them all. */
const MAX_TRIES = 5000;
const STATION_RANGE = 16;

class Planner {
  #entries = new Map<string, Entry>();
  #tries = 0;
  /** Whether a crafting table is. */
  #nearby?: boolean;

  constructor(readonly game: Context["game"]) {}

  async entry(item: string): Promise<Entry> {
    if (!this.#entries.has(item)) {
      const { items, recipes } = await this.game.order<Entry>("get_recipes", { item });
      this.#entries.set(item, { items, recipes: recipes.filter(({ cooked }) => !cooked) });
    }
    return this.#entries.get(item)!;
  }

  /** The plan after one more run of the recipe that lacks the least. */
  async make(item: string, plan: Plan, making: string[] = []): Promise<Plan | undefined> {
    if (!making.length) this.#tries = 0;
    let best: Plan | undefined;
    for (const recipe of (await this.entry(item)).recipes) {
      if (making.includes(recipe.item) || ++this.#tries > MAX_TRIES) continue;
      const next = await this.#follow(recipe, plan, [...making, recipe.item]);
      if (next.missing.length === plan.missing.length) return next;
      if (!best || next.missing.length < best.missing.length) best = next;
    }
    return best;
  }

  async #follow(recipe: Recipe, plan: Plan, making: string[]): Promise<Plan> {
    const grid: string[] = [];
    for (const ingredient of recipe.grid) {
      const [name, next] = ingredient ? await this.#take(ingredient, plan, making) : ["", plan];
      grid.push(name);
      plan = next;
    }
    const { station } = recipe;
    if (station && !plan.stock[station] && !await this.#isNearby(station)) {
      plan = add((await this.#take(station, plan, making))[1], station, 1);
    }
    const steps = [...plan.steps, { grid, width: recipe.width }];
    return { ...add(plan, recipe.item, recipe.count), steps };
  }

  async #isNearby(material: string): Promise<boolean> {
    const search = { material, range: STATION_RANGE, limit: 1 };
    this.#nearby ??= (await this.game.order<{ total: number }>("search_blocks", search)).total > 0;
    return this.#nearby;
  }

  /** Uses up one of an ingredient: from stock, or made from stock, or else noted as missing. */
  async #take(ingredient: string, plan: Plan, making: string[]): Promise<[string, Plan]> {
    const { items } = await this.entry(ingredient).catch((error) => {
      // A recipe may name an item of a mod that is not installed.
      if (error.code !== "game_refused") throw error;
      return this.#entries.set(ingredient, { items: [], recipes: [] }).get(ingredient)!;
    });
    const inStock = ({ stock }: Plan) => items.find((it) => stock[it] > 0 && !making.includes(it));
    const canMake = !inStock(plan) && making.length < MAX_DEPTH;
    const made = canMake ? await this.make(ingredient, plan, making) : undefined;
    const supplied = made?.missing.length === plan.missing.length ? made : plan;
    const name = inStock(supplied);
    if (name) return [name, add(supplied, name, -1)];
    return [ingredient, { ...plan, missing: [...plan.missing, ingredient] }];
  }
}

function add(plan: Plan, item: string, count: number): Plan {
  return { ...plan, stock: { ...plan.stock, [item]: (plan.stock[item] ?? 0) + count } };
}

export default command({
  description: "Craft an item, and its parts, from what the companion carries. " +
    "If anything is short, nothing is used up.",
  input: {
    item: z.string().min(1).describe("Such as default:pick_wood, or group:wood for any planks"),
    count: z.int().min(1).max(1000).default(1),
  },
  requires: ["get_recipes", "craft_grid", "search_blocks"],
  listed: false,
  async run({ item, count }, { game, progress }) {
    const planner = new Planner(game);
    const { items } = await planner.entry(item);
    const { inventory = [] } = await game.state({ names: ["inventory"] });
    const stock = Object.fromEntries(inventory.map((it) => [it.item, it.count]));
    let plan: Plan = { stock, steps: [], missing: [] };
    const gain = (name: string) => Math.max(0, (plan.stock[name] ?? 0) - (stock[name] ?? 0));
    const gained = () => items.reduce((sum, name) => sum + gain(name), 0);

    for (let runs = 0; gained() < count; runs++) {
      const next = runs < count * 2 ? await planner.make(item, plan) : undefined;
      if (!next) throw new Error(`No crafting recipe makes ${item}. Try obtain.`);
      if (next.missing.length) {
        const short = [...Map.groupBy(next.missing, (name) => name)]
          .map(([name, { length }]) => `${length} ${name}`).join(" and ");
        const enough = gained() ? `There is enough for ${gained()}; the next` : "It";
        throw new Error(`Cannot craft ${count} ${item}. ${enough} needs ${short} more.`);
      }
      plan = next;
    }

    const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
    for (let i = 0, times = 1; i < plan.steps.length; i += times) {
      for (times = 1; same(plan.steps[i], plan.steps[i + times]);) times++;
      progress({ fraction: i / plan.steps.length });
      await game.order("craft_grid", { ...plan.steps[i], times });
    }
    return { crafted: items.filter(gain).map((name) => ({ item: name, count: gain(name) })) };
  },
});
