import assert from "node:assert/strict";
import * as fc from "fast-check";
import { membersOf, narrow } from "../../games/luanti/obtain/catalogue.ts";
import { Planner } from "../../games/luanti/obtain/planner.ts";
import { describe } from "../../games/luanti/obtain/tasks.ts";

const HAND = [{ item: "", seconds: 3 }];
const STONE_PICK = { item: "stone pick", seconds: 1, uses: 60 };
const PICKS = [{ item: "wood pick", seconds: 2, uses: 30 }, STONE_PICK];
const wild = (block, drop, tools, place) => ({
  block,
  drops: { [drop]: 1 },
  tools,
  biomes: [],
  depths: [],
  ...place,
});
const recipe = (item, count, grid, rest) => ({ item, count, grid, width: 3, ...rest });
const many = (count, item) => Array(count).fill(item);
const AT_TABLE = { station: "table" };

/** A small game with the traps of real ones: groups, circles of recipes, and tools that need tools. */
const GAME = {
  furnace: "furnace",
  fuels: { "oak plank": 15, "fir plank": 15 },
  groups: { "group:plank": ["fir plank", "oak plank"] },
  sources: [
    wild("oak", "oak", HAND, { biomes: ["forest"], trunk: true }),
    wild("fir", "fir", HAND, { biomes: ["taiga"], trunk: true }),
    wild("sand", "sand", HAND, { biomes: ["desert"] }),
    wild("stone", "cobble", PICKS, { depths: [{ top: 0, bottom: -999, share: 1 }] }),
    wild("iron ore", "lump", [STONE_PICK], { depths: [{ top: -128, bottom: -999, share: 0.01 }] }),
  ],
  recipes: [
    recipe("oak plank", 4, ["oak"]),
    recipe("fir plank", 4, ["fir"]),
    recipe("stick", 4, many(2, "group:plank")),
    recipe("table", 1, many(4, "group:plank")),
    recipe("wood pick", 1, [...many(3, "group:plank"), "stick", "", "stick"], AT_TABLE),
    recipe("stone pick", 1, [...many(3, "cobble"), "stick", "", "stick"], AT_TABLE),
    recipe("iron pick", 1, [...many(3, "ingot"), "stick", "", "stick"], AT_TABLE),
    recipe("furnace", 1, many(8, "cobble"), AT_TABLE),
    recipe("ingot", 1, ["lump"], { cooked: true, seconds: 10 }),
    recipe("glass", 1, ["sand"], { cooked: true, seconds: 10 }),
    recipe("ingot", 9, ["iron block"]),
    recipe("iron block", 1, many(9, "ingot"), AT_TABLE),
    recipe("oak door", 1, ["group:plank", "oak plank"]),
    recipe("wool", 1, many(4, "string")),
    recipe("string", 4, ["wool"]),
    recipe("bed", 1, ["wool", "group:plank"]),
  ],
};

const LAND = {
  position: { x: 0, y: 5, z: 0 },
  nearest: { oak: { x: 9, y: 5, z: 0 }, stone: { x: 0, y: 2, z: 0 } },
  distanceTo: () => 500,
};

const carrying = (counts) => Object.entries(counts).map(([item, count]) => ({ item, count }));
const steps = (item, carried = [], land = LAND) =>
  new Planner(GAME, land, carried).plan(membersOf(GAME, item), 1).map(describe);

Deno.test("Luanti planner: wood comes first and in one trip, with picks enough for the way down", () => {
  const plan = steps("iron pick");
  assert.match(plan[0], /^gather \d+ oak$/);
  assert.equal(plan.filter((it) => /gather.*(oak|fir)/.test(it)).length, 1);
  assert.ok(plan.includes("craft 4 stone pick"), plan.join("\n"));
  assert.ok(plan.includes("gather 3 lump from iron ore with stone pick, digging down to y=-138"));
  assert.equal(plan.at(-1), "craft 1 iron pick");
});

Deno.test("Luanti planner: it uses what is carried, and goes to the nearer of two trees", () => {
  assert.deepEqual(steps("ingot", carrying({ "iron block": 1 })), ["craft 9 ingot"]);
  assert.deepEqual(steps("stick", carrying({ fir: 1 })), ["craft 4 fir plank", "craft 4 stick"]);
  const bare = { ...LAND, nearest: {}, distanceTo: ([name]) => name === "taiga" ? 200 : 900 };
  assert.equal(steps("stick", [], bare)[0], "gather 1 fir, after a search");
});

Deno.test("Luanti planner: it makes its pick before it sets out on a search", () => {
  const plan = steps("glass");
  assert.equal(plan[plan.indexOf("craft 1 wood pick") + 1], "gather 1 sand, after a search");
});

Deno.test("Luanti planner: a worn tool is replaced", () => {
  const pick = (wear) => [{ item: "wood pick", count: 1, wear }];
  assert.deepEqual(steps("cobble", pick(10)), ["gather 1 cobble from stone with wood pick"]);
  assert.ok(steps("cobble", pick(99)).includes("craft 1 wood pick"));
});

Deno.test("Luanti planner: it names the raw material that is lacking", () => {
  const planner = new Planner(GAME, LAND, []);
  assert.equal(planner.plan(["bed"], 1), undefined);
  assert.equal(planner.lacking(["bed"]), "wool");
  assert.equal(planner.plan(["iron block"], 1000), undefined);
  assert.equal(planner.lacking(["iron block"]), undefined);
});

Deno.test("Luanti planner: every plan can be followed, and ends with the goal", () => {
  const names = [...new Set(GAME.recipes.flatMap(({ item, grid }) => [item, ...grid]))]
    .filter((it) => it && !/group|wool|string|bed/.test(it));
  const name = fc.constantFrom(...names), count = fc.integer({ min: 1, max: 12 });
  const follow = (goal, wanted, start) => {
    const bag = { ...start };
    const use = (item, count) => assert.ok((bag[item] -= count) >= 0, `short of ${item}`);
    for (
      const task of new Planner(narrow(GAME, [goal]), LAND, carrying(start)).plan([goal], wanted)
    ) {
      const helper = task.do === "smelt" ? "furnace" : task.tool ?? task.recipe.station;
      assert.ok(!helper || bag[helper] > 0, `no ${helper}`);
      if (task.do === "craft") task.grid.filter(Boolean).forEach((it) => use(it, task.times));
      if (task.do === "smelt") use(task.input, task.times);
      if (task.do === "smelt") use(task.fuel, Math.ceil(task.times * 10 / 15));
      bag[task.item] = (bag[task.item] ?? 0) + task.count;
    }
    assert.ok(bag[goal] >= wanted);
  };
  fc.assert(fc.property(name, count, fc.dictionary(name, count), follow), {
    seed: 1,
    numRuns: 500,
  });
});
