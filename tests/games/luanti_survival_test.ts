import assert from "node:assert/strict";
import { startPlaying } from "../support/luanti.ts";
import { joinAs } from "../support/luanti_human.ts";

const SEEDS = Deno.env.get("LUANTI_SEEDS")?.split(",") ?? ["2", "3", "4"];
const HUT = [["c.c", "w.w", "wcw"], ["w.w", "w.w", "www"], ["www", "www", "www"]];

/** The probe only reads here: everything is done through MCP, from an empty inventory. */
async function survive(seed) {
  await using game = await startPlaying({ mg_name: "v7", fixed_map_seed: seed });
  const { run, luanti } = game;
  const held = async (pattern) =>
    Object.entries(await luanti.bag()).reduce((sum, [it, n]) => sum + (pattern.test(it) && n), 0);
  await run("create_ai_player");

  await luanti.lua(`felled = {}
    minetest.register_on_dignode(function(at, dug)
      if dug.name:find("tree$") then table.insert(felled, node(at.x, at.y, at.z)) end
    end)`);
  await run("gather", { item: "group:tree", count: 7, range: 48 });
  const felled = await luanti.lua("return felled");
  assert.ok(felled.length >= 7 && felled.every((left) => left === "air"));
  assert.ok(await held(/tree$/) >= 7);

  await game.refused("gather", { item: "cobble" }, /no tool that digs/);
  await run("craft", { item: "pick_wood" });
  assert.equal(await held(/^default:pick_wood$/), 1);

  await run("gather", { item: "group:stone", count: 3 });
  assert.ok(await held(/cobble$/) >= 3);
  assert.ok(
    await luanti.lua(`for _, it in ipairs(bag():get_list("main")) do
    if it:get_name() == "default:pick_wood" then return it:get_wear() > 0 end
  end`),
  );

  const legend = { c: "group:stone", w: "group:wood" };
  const { corner } = await run("build", { layers: HUT, legend, obtain: true });
  const hut = await luanti.lua(`local names = {}
    for y = 0, 2 do for z = 0, 2 do for x = 0, 2 do
      table.insert(names, node(${corner.x} + x, ${corner.y} + y, ${corner.z} + z))
    end end end
    return names`);
  const letters = hut.map((it) => it === "air" ? "." : it.match(/(c)obble$|(w)ood$/)?.[0][0]);
  assert.equal(letters.join(""), HUT.flat().join(""));

  await using human = await joinAs("human", luanti);
  await run("wait_for", { condition: "human.distance >= 0" });
  await run("give_item", { item: "pick_wood", tunnel: true });
  const received = await luanti.lua(`return counts(${human.player}:get_inventory())`);
  assert.equal(received["default:pick_wood"], 1);
  assert.equal(await held(/pick_wood/), 0);
  assert.equal(await luanti.health(), 20);
}

// The worlds run side by side, since each spends its time waiting on real tool times.
Deno.test("Luanti: from nothing to a shelter and a gift, in generated worlds", async () => {
  const outcomes = await Promise.allSettled(SEEDS.map(survive));
  const failures = outcomes.flatMap(({ reason }, i) =>
    reason ? `${SEEDS[i]}: ${reason.stack}` : []
  );
  assert.deepEqual(failures, []);
});
