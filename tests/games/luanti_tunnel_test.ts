import assert from "node:assert/strict";
import { assertNear, hasVoxeLibre } from "../support/luanti.ts";
import { at, scenes } from "../support/luanti_scenes.ts";

const tunnel = (x, y, z, others) => at(x, y, z, { tunnel: true, ...others });

async function arrives({ run, luanti }, x, y, z, others) {
  await run("move_to", tunnel(x, y, z, others));
  assertNear(await luanti.position(), [x, y - 0.5, z]);
  assert.equal(await luanti.health(), 20);
}

const fails = ({ refused }, parameters, reason) => refused("move_to", parameters, reason);

const TUNNELLING = {
  "pillars up to a high block, and takes the pillar down again": [
    `give(N.dirt, 9) give(N.pick) fill(2, 18, 0, 2, 18, 0, N.stone)`,
    async ({ run, refused, luanti, names }) => {
      await refused("dig", at(2, 18, 0), /too high. tunnel: true/);
      await run("dig", tunnel(2, 18, 0));
      assert.ok((await luanti.position()).y > 11);
      await run("move_to", at(-3, 9, 0));
      assert.equal((await luanti.bag())[names.dirt], 9);
    },
  ],
  "bridges lava, with only the blocks that it may spend": [
    `give(N.cobble, 9) fill(-4, 8, -4, 4, 8, 4, N.lava) fill(0, 8, 0, 0, 8, 0, N.brick)`,
    async (game) => {
      const { cobble } = game.names;
      await fails(game, tunnel(6, 9, 0, { spare: { [cobble]: 7 } }), /too little dirt or cobble/);
      await arrives(game, 6, 9, 0, { spare: { [cobble]: 5 } });
      assert.equal((await game.luanti.bag())[cobble], 5);
    },
  ],
  "bridges a gap, but not on protected land": [
    `give(N.cobble, 20) fill(-3, 1, -3, 3, 8, 3, "air") fill(0, 1, 0, 0, 8, 0, N.brick)
     for x = -3, 3 do for y = 1, 20 do for z = -3, 3 do
       protected[minetest.pos_to_string(vector.new(x, y, z))] = "someone"
     end end end`,
    async (game) => {
      await fails(game, tunnel(5, 9, 0), /No path/);
      assert.equal((await game.luanti.bag())[game.names.cobble], 20);
      await game.luanti.lua("for key in pairs(protected) do protected[key] = nil end");
      await arrives(game, 5, 9, 0);
    },
  ],
  "digs the blocks that it lacks for a pillar": [
    `give(N.pick) fill(3, 9, -1, 5, 12, 1, N.brick)`,
    (game) => arrives(game, 4, 13, 0),
  ],
  "digs down past lava and water, and up through gravel": [
    `give(N.pick) fill(-1, 5, -1, 1, 5, 1, N.lava) fill(3, 4, -1, 4, 5, 1, N.water)`,
    async (game) => {
      await arrives(game, 0, 1, 0);
      const liquids =
        `return #minetest.find_nodes_in_area(vector.new(-9, 0, -9), vector.new(9, 9, 9),
        { "group:lava", "group:water" })`;
      assert.equal(await game.luanti.lua(liquids), 9 + 12);
      await game.luanti.lua(`fill(-12, 0, -12, 12, 6, 12, N.stone) fill(0, 4, 0, 0, 5, 0, "air")
        fill(-12, 7, -12, 12, 8, 12, N.gravel) companion():set_pos(vector.new(0, 3.5, 0))`);
      await arrives(game, 3, 9, 0);
    },
  ],
  "goes deep, and comes back with no pick and no y": [`give(N.pick) give(N.dirt)`, async (game) => {
    await arrives(game, 4, -32, 3);
    const holes =
      `return #minetest.find_nodes_in_area(vector.new(-9, 8, -9), vector.new(9, 8, 9), "air")`;
    assert.equal(await game.luanti.lua(holes), 0);
    await game.luanti.lua(`bag():remove_item("main", N.pick)`);
    // In VoxeLibre a bare hand digs stone, slowly.
    if (game.names.stone === "default:stone") {
      await fails(game, tunnel(9, -32, 3), /stone is in the way. .*needs default:pick_wood/);
    }
    await game.run("move_to", { x: 9, z: 9, tunnel: true });
    assertNear(await game.luanti.position(), [9, 8.5, 9]);
  }],
  "climbs out of its own pit without being told to tunnel": [
    `fill(-12, 0, -12, 12, 8, 12, N.dirt)`,
    async (game) => {
      await arrives(game, 3, 5, 2);
      await game.run("move_to", at(-4, 9, 0));
      assertNear(await game.luanti.position(), [-4, 8.5, 0]);
    },
  ],
  "dives under a wall": [
    `fill(2, 4, -1, 7, 8, 1, N.water) fill(4, 6, -1, 4, 8, 1, N.brick)
     fill(4, 9, -2, 9, 12, 2, N.brick) fill(5, 9, -1, 8, 11, 1, "air")`,
    async ({ run, luanti }) => {
      await run("move_to", at(8, 9, 0));
      assertNear(await luanti.position(), [8, 8.5, 0]);
    },
  ],
};

Deno.test("Luanti: making its own way, the companion", (t) => scenes(t, TUNNELLING));

const VOXELIBRE_BLOCKS = {
  "opens a door, climbs a ladder, and keeps off cactus and magma": [
    `fill(3, 9, -2, 9, 13, 2, N.brick) fill(4, 9, -1, 8, 13, 1, "air") fill(3, 9, 0, 3, 10, 0, "air")
     fill(8, 9, 0, 8, 13, 0, "mcl_core:ladder", 2) fill(5, 8, -1, 5, 8, 0, "mcl_nether:magma")
     fill(1, 8, 0, 1, 8, 0, "mcl_core:sand") fill(1, 9, 0, 1, 9, 0, "mcl_core:cactus")
     fill(7, 9, -1, 7, 9, 1, "mcl_core:snow_3") give("mcl_doors:wooden_door")`,
    async ({ run, luanti }) => {
      await run("place", at(3, 9, 0, { item: "mcl_doors:wooden_door" }));
      const shut = await luanti.lua("return node(3, 9, 0)");
      await luanti.lua("function each_step() hurt = hurt or companion():get_hp() < 20 end");
      await run("move_to", at(9, 14, 0));
      assertNear(await luanti.position(), [9, 13.5, 0]);
      assert.equal(await luanti.lua("return node(3, 9, 0)"), shut);
      assert.equal(await luanti.lua("return hurt"), false);
    },
  ],
  "spares masonry that is marked as ground": [
    `give(N.pick) fill(3, 8, -1, 5, 11, 1, "mcl_deepslate:deepslate_bricks") fill(4, 9, 0, 4, 10, 0, "air")`,
    (game) => fails(game, tunnel(4, 9, 0), /deepslate_bricks is in the way. It looks built/),
  ],
};

Deno.test("VoxeLibre: making its own way, the companion", {
  ignore: !hasVoxeLibre,
}, (t) => scenes(t, { ...TUNNELLING, ...VOXELIBRE_BLOCKS }, { game: "voxelibre" }));
