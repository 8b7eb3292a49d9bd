import assert from "node:assert/strict";
import { assertNear } from "../support/luanti.ts";
import { at, scenes } from "../support/luanti_scenes.ts";
import { until } from "../support/time.ts";

const ring = (y1, y2, name) =>
  `fill(3, ${y1}, -2, 7, ${y2}, 2, "${name}") fill(4, ${y1}, -1, 6, ${y2}, 1, "air")\n`;

const MOVING = {
  "goes around lava, and says when it cannot": [
    `fill(2, 8, -3, 3, 8, 3, "default:lava_source")`,
    async ({ run, refused, luanti }) => {
      await run("move_to", at(6, 9, 0));
      assertNear(await luanti.position(), [6, 8.5, 0]);
      await luanti.lua(`fill(-8, 8, -3, -2, 8, 3, "default:lava_source")
        fill(-5, 8, 0, -5, 8, 0, "default:stone")`);
      await refused("move_to", at(-5, 9, 0), /No path.*default:lava_source is in the way/);
      assert.equal(await luanti.health(), 20);
    },
  ],
  "does not fit a low gap, but opens a door and shuts it": [
    ring(9, 11, "default:brick") +
    `fill(3, 9, 0, 3, 9, 0, "air") bag():add_item("main", "doors:door_wood")`,
    async ({ run, refused, luanti }) => {
      await refused("move_to", at(5, 9, 0), /No path.*a gap too low/);
      await luanti.lua(`fill(3, 10, 0, 3, 10, 0, "air")`);
      await run("place", at(3, 9, 0, { item: "door_wood" }));
      const shut = await luanti.lua("return node(3, 9, 0)");
      await run("move_to", at(5, 9, 0));
      assertNear(await luanti.position(), [5, 8.5, 0]);
      assert.equal(await luanti.lua("return node(3, 9, 0)"), shut);
      assert.notEqual((await run("activate", at(3, 9, 0))).material, shut);
    },
  ],
  "climbs a ladder, and will not take a long fall unless told": [
    `fill(3, 9, -1, 4, 16, 1, "default:brick") fill(2, 9, 0, 2, 16, 0, "default:ladder_wood", 2)`,
    async ({ run, refused, luanti }) => {
      await run("move_to", at(4, 17, 0));
      assertNear(await luanti.position(), [4, 16.5, 0]);
      await run("move_to", at(0, 9, 0));
      await run("move_to", at(4, 17, 0));
      await luanti.lua(`fill(2, 9, 0, 2, 16, 0, "air")`);
      await refused("move_to", at(9, 9, 0), /a drop of more than 3 blocks/);
      assert.equal(await luanti.health(), 20);
      await run("move_to", at(9, 9, 0, { pathfind: false }));
      await luanti.until("companion():get_hp() < 20");
      assert.ok(await luanti.health() >= 16);
    },
  ],
  "swims a moat, steps over snow and slabs, and jumps": [
    `fill(2, 6, -4, 10, 8, 4, "default:water_source") fill(5, 6, -1, 7, 8, 1, "default:stone")
     fill(5, 9, -1, 5, 9, 1, "default:snow") fill(6, 9, -1, 6, 9, 1, "stairs:slab_wood")
     fill(7, 9, -1, 7, 10, 1, "default:brick")`,
    async ({ run, refused, luanti }) => {
      await run("move_to", at(7, 11, 0));
      assertNear(await luanti.position(), [7, 10.5, 0]);
      await refused("move_to", at(0, 3, 0), /in default:stone. The ground there is at y=9/);
      await luanti.lua("companion():set_pos(vector.new(0, 8.5, 0))");
      assert.ok((await run("jump", { x: -1 })).position.x < -1);
    },
  ],
  "stops at once when told to": ["", async ({ run, ai, luanti }) => {
    const progress = Promise.withResolvers();
    const walk = ai.call("move_to", at(0, 9, 100), { onprogress: progress.resolve });
    assert.match((await progress.promise).message, /blocks to go/);
    await run("stop");
    assert.match((await walk).content[0].text, /^\[cancelled\]/);
    await luanti.until("companion():get_velocity().z == 0");
    assert.ok((await luanti.position()).z < 50);
    await run("resume");
  }],
  "burns, drowns, and comes back with what it carried": [
    `bag():add_item("main", "default:apple 2") fill(0, 9, 0, 0, 9, 0, "default:lava_source")
     function each_step()
       if companion():get_hp() == 20 then return end
       burnt, each_step = companion():get_hp(), nil
       fill(-4, 9, -4, 4, 11, 4, "default:glass") fill(0, 9, 0, 0, 10, 0, "default:water_source")
       companion():set_pos(vector.new(0, 8.5, 0)) companion():set_hp(1)
     end`,
    async ({ run, refused, ai, luanti }) => {
      assert.equal(await luanti.until("burnt"), 12);
      const reply = await ai.text("wait_for", { event: "died", timeout: 44 });
      assert.match(reply, /drowning/);
      await refused("jump", {}, /has died/);
      await run("create_ai_player");
      assert.equal(await luanti.health(), 20);
      assert.equal((await luanti.bag())["default:apple"], 2);
    },
  ],
};

const WORKING = {
  "digs with the game's tool times, and places": ["", async ({ run, refused, luanti }) => {
    await refused("dig", at(2, 8, 0), /no tool that digs default:stone/);
    await luanti.lua(`bag():add_item("main", "default:pick_wood")
      started, dug = minetest.get_us_time(), nil
      function each_step() dug = dug or node(2, 8, 0) == "air" and minetest.get_us_time() end`);
    await run("dig", at(2, 8, 0));
    assert.ok(await luanti.lua("return dug - started") >= 1.5e6);
    await refused("dig", at(2, 2, 0), /out of reach/);
    await refused("place", at(0, 13, 3, { item: "cobble" }), /nothing beside/);
    await run("place", at(0, 9, 0, { item: "cobble" }));
    assert.equal(await luanti.lua("return node(0, 9, 0)"), "default:cobble");
    assert.deepEqual(await luanti.bag(), { "": 0, "default:pick_wood": 1 });
  }],
  "leaves protected and built things alone": [
    `bag():add_item("main", "default:dirt 9") protected["(2,9,0)"] = "human" protected["(2,10,0)"] = "human"
     fill(2, 9, 0, 2, 9, 0, "default:chest") fill(-2, 9, 0, -2, 10, 0, "default:tree")
     fill(0, 9, 2, 0, 9, 2, "default:chest_locked")
     minetest.get_meta(vector.new(0, 9, 2)):set_string("owner", "someone")`,
    async ({ refused, luanti }) => {
      await refused("dig", at(2, 9, 0), /protected/);
      await refused("place", at(2, 10, 0, { item: "dirt" }), /protected/);
      await refused("put_in_chest", at(2, 9, 0, { item: "dirt" }), /protected/);
      await refused("view_chest", at(0, 9, 2), /locked/);
      await refused("dig", at(0, 9, 2), /does not let/);
      await refused("gather", { item: "group:tree" }, /Gathered 0 of 1/);
      await luanti.lua(`fill(0, 8, -3, 0, 8, -3, "farming:soil_wet")`);
      await refused("gather", { item: "dirt" }, /Gathered 0 of 1/);
      const plan = { layers: [["#"]], legend: { "#": "dirt" } };
      await refused("build", at(-2, 9, 0, plan), /default:tree at \(-2, 9, 0\) looks built/);
      await refused("build", at(5, 9, 5, { ...plan, layers: [["#####", "#####"]] }), /1 dirt more/);
      const floating = at(1, 11, -1, { ...plan, layers: [["##"]] });
      await refused("build", floating, /such as \(1, 11, -1\): .*beside \(1, 11, -1\)/);
      const vast = { ...plan, layers: [["#".repeat(4097)]] };
      await refused("build", at(5, 9, 5, vast), /at most 4096 blocks/);
      assert.equal((await luanti.bag())["default:dirt"], 9);
    },
  ],
  "drops, picks up, and uses a chest": [
    `minetest.add_item(vector.new(-5, 9, 0), "default:dirt 250") fill(3, 9, 0, 3, 9, 0, "default:chest")`,
    async ({ run, refused, luanti }) => {
      assert.equal((await run("get_nearby_items")).items[0].count, 250);
      await run("pick_up_item", { item: "dirt" });
      assert.deepEqual(await run("get_nearby_items"), { items: [] });
      assert.equal(await luanti.lua(`return bag():get_stack("main", 1):get_count()`), 99);
      await run("put_in_chest", at(3, 9, 0, { item: "dirt", count: 120 }));
      await run("take_from_chest", at(3, 9, 0, { count: 5 }));
      assert.deepEqual(await run("view_chest", at(3, 9, 0)), {
        main: [{ item: "default:dirt", count: 115 }],
      });
      const chest = "return counts(minetest.get_meta(vector.new(3, 9, 0)):get_inventory())";
      assert.equal((await luanti.lua(chest))["default:dirt"], 115);
      assert.equal((await luanti.bag())["default:dirt"], 135);
      await run("drop_item", { slot: 2 });
      await refused("drop_item", { item_id: "dirrt" }, /Near names: default:dirt/);
      const { items: [{ count }] } = await run("get_nearby_items");
      assert.equal((await luanti.bag())["default:dirt"] + count, 135);
    },
  ],
  "crafts with what it takes first, and smelts": [
    `for _, it in ipairs({ "tree", "aspen_tree", "cobble 8", "coal_lump", "iron_lump" }) do
       bag():add_item("main", "default:" .. it)
     end`,
    async ({ run, refused, luanti }) => {
      const before = await luanti.bag();
      await refused("craft", { item: "default:furnase" }, /Near names: default:furnace/);
      await refused("craft", { item: "pick_steel" }, /needs 3 default:steel_ingot more/);
      await refused(
        "craft",
        { item: "chest", count: 2 },
        /enough for 1; the next needs 8 group:wood/,
      );
      assert.deepEqual(await luanti.bag(), before);
      await run("craft", { item: "furnace" });
      await run("place", at(2, 9, 0, { item: "furnace" }));
      await run("smelt", { item: "iron_lump" });
      await run("craft", { item: "shovel_steel" });
      assert.equal((await luanti.bag())["default:shovel_steel"], 1);
    },
  ],
  "runs a player's copy of a composed command": [
    `fill(2, 9, 0, 2, 9, 0, "default:dirt") fill(-6, 9, 0, -6, 9, 0, "default:dirt")
     function each_step()
       if companion():get_animation().x == 189 then protected["(2,9,0)"] = "someone" end
     end`,
    async ({ run, ai, luanti, place }) => {
      const source = new URL("../../games/luanti/commands/gather.ts", import.meta.url);
      place.home.write("commands/my_gather.ts", Deno.readTextFileSync(source));
      await until(async () => /my_gather/.test(await ai.text("list_commands", {})));
      // The nearer block is refused in mid-swing, which the copy must take in its stride too.
      assert.deepEqual(await run("my_gather", { item: "dirt" }), { gathered: 1, has: 1 });
      assert.equal(await luanti.lua("return node(-6, 9, 0)"), "air");
    },
  ],
  "knows a wall of plain dirt for built, until it is dug": [
    ring(9, 11, "default:brick") + `fill(3, 9, 0, 3, 10, 0, "air")
     for y = 9, 10 do minetest.place_node(vector.new(3, y, 0), { name = "default:dirt" }) end
     fill(3, 10, 0, 3, 10, 0, "default:dirt_with_grass")`,
    async ({ run, refused, luanti }) => {
      await refused("gather", { item: "dirt" }, /Gathered 0 of 1/);
      const through = { action: "move_to", parameters: at(5, 9, 0, { tunnel: true }) };
      await refused("send_order", through, /No path/);
      await run("dig", at(3, 10, 0));
      await luanti.lua(`fill(3, 10, 0, 3, 10, 0, "default:dirt")`);
      await run("gather", { item: "dirt" });
      assert.match(await luanti.lua("return node(3, 9, 0)"), /dirt/);
    },
  ],
  "stops gathering when it can carry no more": [
    `fill(2, 9, 0, 2, 9, 3, "default:dirt")
     for slot = 1, 32 do bag():set_stack("main", slot, "default:stick") end`,
    ({ refused }) =>
      refused("gather", { item: "dirt", count: 4 }, /0 of 4 dirt: the inventory is full/),
  ],
  "sees blocks, nearest first": [
    `fill(7, 9, 0, 7, 9, 0, "default:mese") fill(0, 9, 3, 0, 9, 3, "default:mese")`,
    async ({ run, ai }) => {
      const { matches, total } = await run("search_blocks", { material: "mese", limit: 1 });
      assert.deepEqual(matches, [{ material: "default:mese", position: at(0, 9, 3), distance: 3 }]);
      assert.equal(total, 2);
      assert.deepEqual(await run("search_blocks", { material: "lava" }), { matches: [], total: 0 });
      assert.match(
        await ai.text("get_map_info", { range: 3 }),
        /\n###%### 3\n#{7} 2\n#{7} 1\n###@### 0\n/,
      );
    },
  ],
  "fights, and sleeps until morning": [
    `bag():add_item("main", "default:sword_steel") bag():add_item("main", "beds:bed")
     monster = minetest.add_entity(vector.new(8, 9, 0), "probe:monster")`,
    async ({ run, refused, luanti }) => {
      await run("wait_for", { condition: "nearest('enemy').distance < 10" });
      assert.deepEqual(await run("attack"), { killed: "probe:monster" });
      await luanti.until("monster:get_pos() == nil");
      await run("place", at(5, 9, 4, { item: "beds:bed" }));
      await refused("sleep", {}, /only at night/);
      await luanti.lua("minetest.set_timeofday(0)");
      const night = run("sleep");
      await luanti.until("companion():get_animation().x == 162");
      await luanti.lua("minetest.set_timeofday(0.5)");
      await night;
    },
  ],
  "survives another mod's error, and a restart": [
    `bag():add_item("main", "probe:faulty") companion():set_hp(7)`,
    async ({ run, refused, luanti, connected }) => {
      await refused("use_item", { item: "faulty" }, /a bug in another mod/);
      await run("move_to", at(3, 9, 3));
      await luanti.stop();
      await luanti.start();
      await luanti.until("companion() ~= nil");
      assertNear(await luanti.position(), [3, 8.5, 3]);
      assert.equal(await luanti.health(), 7);
      assert.equal((await luanti.bag())["probe:faulty"], 1);
      await connected();
      await run("destroy_ai_player");
      await luanti.until("companion() == nil");
    },
  ],
};

Deno.test("Luanti: the companion", (t) => scenes(t, MOVING));
Deno.test("Luanti: at work, the companion", (t) => scenes(t, WORKING));
