import assert from "node:assert/strict";
import { assertNear, hasVoxeLibre, startPlaying } from "../support/luanti.ts";
import { joinAs } from "../support/luanti_human.ts";
import { at, scenes } from "../support/luanti_scenes.ts";

/** Lua that names a few more things in either game, and grows a tree. */
const LAND = `local function either(a, b) return minetest.registered_items[a] and a or b end
  LOG, IRON = either("default:tree", "mcl_core:tree"), either("default:stone_with_iron", "mcl_core:stone_with_iron")
  PLANK, COAL = either("default:wood", "mcl_core:wood"), either("default:coal_lump", "mcl_core:coal_lump")
  WOOD_PICK, FURNACE = either("default:pick_wood", "mcl_tools:pick_wood"), either("default:furnace", "mcl_furnaces:furnace")
  CHEST, SAND = either("default:chest", "mcl_chests:chest"), either("default:sand", "mcl_core:sand")
  SEED, RIPE = either("farming:seed_wheat", "mcl_farming:wheat_seeds"), either("farming:wheat_8", "mcl_farming:wheat")
  function tree(x, z)
    fill(x, 9, z, x, 13, z, LOG)
    fill(x, 14, z, x, 14, z, either("default:leaves", "mcl_core:leaves"))
  end
  function standing(name) return #minetest.find_nodes_in_area(vector.new(-12, 0, -12), vector.new(12, 24, 12), name) end
`;

async function held(luanti, pattern) {
  const bag = Object.entries(await luanti.bag());
  return bag.reduce((sum, [item, count]) => sum + (pattern.test(item) ? count : 0), 0);
}

const HUT = {
  layers: [["#.#", "#.#", "###"], ["#.#", "#.#", "###"]],
  legend: { "#": "planks" },
};

const SCENES = {
  "obtains an iron tool from nothing, and comes back leaving no table or furnace": [
    `tree(4, 0) fill(-5, 6, 0, -5, 6, 0, IRON)`,
    async ({ run, luanti }) => {
      const item = await luanti.lua(
        `return IRON:find("^default") and "steel shovel" or "Iron Shovel"`,
      );
      const { steps } = await run("obtain", { item, plan: true });
      assert.match(steps.join("\n"), /^gather \d \w+:tree\n.*pick_wood.*pick_stone.*smelt 1/s);
      assert.deepEqual(await luanti.bag(), { "": 0 });
      assert.deepEqual(await run("obtain", { item }), { has: 1 });
      assert.equal(await held(luanti, /shovel_(steel|iron)$/), 1);
      assertNear(await luanti.position(), [0, 8.5, 0], 5);
      const litter =
        `return standing({ FURNACE, FURNACE .. "_active", "mcl_crafting_table:crafting_table" })`;
      assert.equal(await luanti.lua(litter), 0);
    },
  ],
  "brings logs to the player, though a rule interrupts": [
    `tree(6, 0)`,
    async ({ run, luanti }) => {
      await using human = await joinAs("human", luanti);
      const log = await luanti.lua("return LOG");
      const rules = [{ condition: `has('${log}')`, action: "jump", cooldown: 600 }];
      await run("set_contingency", { rules });
      const { given } = await run("obtain", { item: "logs", count: 2, give: true });
      assert.deepEqual(given, [{ item: log, count: 2 }]);
      assert.equal((await luanti.lua(`return counts(${human.player}:get_inventory())`))[log], 2);
      assert.match(JSON.stringify(await run("get_journal")), /jump/);
      await run("set_contingency", { rules: [] });
    },
  ],
  "makes room by dropping only what it dug on the way": [
    `fill(3, 9, 0, 3, 9, 0, LOG) fill(3, 10, 0, 3, 10, 0, N.dirt) tree(7, 0)
     for slot = 1, 31 do bag():set_stack("main", slot, N.sword) end
     function each_step() if companion():get_pos().x > 1 then each_step = give(N.gravel) end end`,
    async ({ run, luanti }) => {
      assert.deepEqual(await run("obtain", { item: "logs" }), { has: 1 });
      assert.deepEqual([await held(luanti, /sword/), await held(luanti, /gravel/)], [31, 0]);
      assert.equal(await luanti.lua("return node(3, 9, 0) == LOG"), true);
    },
  ],
  "says what it lacks": ["", async ({ refused }) => {
    await refused(
      "obtain",
      { item: "obsidian" },
      /Cannot obtain obsidian: it comes from no recipe/,
    );
    await refused("gather", { item: "cobble" }, /no tool that digs .* It needs \w+:pick_wood or/);
    await refused("smelt", { item: "cobble" }, /carries no furnace, and none is near/);
  }],
  "shows wear, reports a break, and replaces the tool": [
    `give(WOOD_PICK, "1 65000") give(PLANK, 12)`,
    async ({ run, refused, luanti }) => {
      await run("wait", { seconds: 0.3 });
      assert.equal((await run("get_game_state")).inventory[0].wear, 99);
      await refused("gather", { item: "cobble", count: 3 }, /1 of 3.*pick_wood broke/);
      assert.match(JSON.stringify(await run("get_events")), /tool_broke/);
      await run("obtain", { item: "cobble", count: 2 });
      assert.equal(await held(luanti, /cobble$/), 2);
    },
  ],
  "smelts in the furnace that it carries, and keeps what does not cook": [
    `give(FURNACE) give(N.pick) give(N.dirt) give(SAND) give(COAL, 2)`,
    async ({ run, refused, luanti }) => {
      const before = await luanti.bag();
      await refused("smelt", { item: "dirt" }, /does not (cook|take)/);
      assert.deepEqual(await luanti.bag(), before);
      assert.match((await run("smelt", { item: "sand" })).taken[0].item, /glass$/);
      assert.equal(await held(luanti, /furnace$|coal_lump$/), 2);
    },
  ],
  "crafts on after a rule interrupts it at its table": [
    `give(PLANK, 12)`,
    async ({ run, luanti }) => {
      const pick = await luanti.lua("return WOOD_PICK");
      const rules = [{ condition: `has('${pick}')`, action: "jump", cooldown: 600 }];
      await run("set_contingency", { rules });
      assert.deepEqual(await run("obtain", { item: "cobble" }), { has: 1 });
      await run("set_contingency", { rules: [] });
    },
  ],
  "crafts a chest, and keeps things in it": [`give(LOG, 3) give(N.dirt, 5)`, async ({ run }) => {
    await run("craft", { item: "chest" });
    await run("place", at(2, 9, 0, { item: "chest" }));
    await run("put_in_chest", at(2, 9, 0, { item: "dirt" }));
    await run("take_from_chest", at(2, 9, 0, { count: 3 }));
    assert.equal((await run("view_chest", at(2, 9, 0))).main[0].count, 2);
    assert.equal((await run("drop_item", { item: "dirt" })).dropped[0].count, 3);
  }],
  "builds on level ground with what it obtains, and clears the doorway": [
    `tree(-2, 0) give(LOG, 2)
     for x = -12, 12, 2 do for z = -12, 12, 2 do
       if (x < 4 or x > 6 or z < 4 or z > 6) and (x ~= 0 or z ~= 0) and x ~= -2 then fill(x, 9, z, x, 9, z, N.dirt) end
     end end
     fill(-3, 9, 2, -1, 9, 12, N.brick) fill(-3, 9, -12, -1, 9, -2, N.brick)`,
    async ({ run, refused, luanti }) => {
      await refused("build", HUT, /needs 14 planks more/);
      const { corner: { x, y, z }, placed } = await run("build", { ...HUT, obtain: true });
      assert.deepEqual([y, placed], [9, 14]);
      assert.equal(await luanti.lua("return standing(PLANK)"), 14);
      const way = `return { node(${x + 1}, 9, ${z - 1}), node(${x + 1}, 10, ${z - 1}), node(${
        x + 1
      }, 9, ${z}) }`;
      assert.deepEqual(await luanti.lua(way), ["air", "air", "air"]);
    },
  ],
  "tills, sows, harvests and sows again": [
    `fill(3, 8, -1, 4, 8, 1, N.dirt) fill(5, 8, 0, 5, 8, 0, N.water) give(SEED, 3) give(LOG, 3)`,
    async ({ run, refused, luanti }) => {
      await refused("farm", {}, /No field/);
      const made = { harvested: 0, tilled: 3, sown: 3, growing: 3, bare: 0 };
      assert.deepEqual(await run("farm", { plots: 3 }), made);
      await luanti.lua(`give(SEED)
        local young = minetest.find_node_near(vector.new(3, 9, 0), 3, { "group:seed", "group:plant" }, true)
        minetest.set_node(young, { name = RIPE })`);
      assert.deepEqual(await run("farm"), { ...made, harvested: 1, tilled: 0, sown: 1 });
      assert.ok(await held(luanti, /:wheat(_item)?$/) > 0);
      assert.equal(await luanti.lua("return standing(RIPE)"), 0);
    },
  ],
  "shows heights on the map": [
    `fill(1, 9, 1, 1, 14, 1, N.stone) fill(-1, 6, 0, -1, 8, 0, "air")`,
    async ({ ai }) => {
      const table = (await ai.text("get_map_info", { range: 1 })).split("stand at:\n")[1];
      const rows = table.split("\n").slice(0, 4).map((row) => row.trim().split(/ +/).join(" "));
      assert.deepEqual(rows, ["z\\x -1 0 1", "1 9 9 15", "0 6 9 9", "-1 9 9 9"]);
    },
  ],
};

const BUSHES = {
  "gathers bush stems": [
    `fill(3, 9, 0, 3, 9, 0, "default:bush_stem") fill(3, 10, 0, 3, 10, 0, "default:bush_leaves")`,
    async ({ run }) =>
      assert.deepEqual(await run("gather", { item: "bush_stem" }), { gathered: 1, has: 1 }),
  ],
};

const onLand = Object.fromEntries(
  Object.entries(SCENES).map(([name, [lua, play]]) => [name, [LAND + lua, play]]),
);

Deno.test("Luanti: in Minetest Game, the companion", (t) => scenes(t, { ...onLand, ...BUSHES }));
Deno.test(
  "Luanti: in VoxeLibre, the companion",
  { ignore: !hasVoxeLibre },
  (t) => scenes(t, onLand, { game: "voxelibre", mcl_superflat_classic: false }),
);

Deno.test("Luanti: explore walks to a block, and to a biome", async () => {
  await using game = await startPlaying({ mg_name: "v7", fixed_map_seed: 2 });
  const { run, refused, luanti } = game;
  const { position: start } = await run("create_ai_player");
  await refused("explore", { biome: "moon" }, /No moon .* These do: .*savanna/);
  const { material, position: { x, y, z } } = await run("explore", { block: "desert_sand" });
  assert.equal(await luanti.lua(`return node(${x}, ${y}, ${z})`), material);
  assert.ok(Math.hypot(x - start.x, z - start.z) > 48);
  await run("explore", { biome: "desert" });
  const biome = "minetest.get_biome_name(minetest.get_biome_data(companion():get_pos()).biome)";
  assert.match(await luanti.lua(`return ${biome}`), /desert/);
  await refused("explore", { block: "mese", distance: 1 }, /No mese was found/);
});
