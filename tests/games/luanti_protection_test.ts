import assert from "node:assert/strict";
import { assertNear } from "../support/luanti.ts";
import { at, protect, protectorMod, scenes } from "../support/luanti_scenes.ts";

const land = (owner) =>
  `give(N.pick) give(N.dirt, 20) ${protect(7, 0, owner)}
   fill(3, 9, -1, 5, 11, 1, N.stone) fill(4, 9, 0, 4, 10, 0, "air")
   fill(3, 9, 3, 3, 9, 3, "protector:chest")
   minetest.get_meta(vector.new(3, 9, 3)):get_inventory():add_item("main", "default:apple")\n`;

async function keepsOut({ refused, luanti }) {
  const before = await luanti.bag();
  await refused("dig", at(3, 9, 0), /protected/);
  await refused("place", at(2, 9, 0, { item: "dirt" }), /protected/);
  await refused("take_from_chest", at(3, 9, 3), /protected/);
  await refused("move_to", at(4, 9, 0, { tunnel: true }), /No path.* is protected/);
  assert.deepEqual(await luanti.bag(), before);
}

async function goesIn({ run, luanti }) {
  await run("place", at(2, 9, -3, { item: "dirt" }));
  await run("take_from_chest", at(3, 9, 3));
  assert.equal((await luanti.bag())["default:apple"], 1);
  await run("move_to", at(4, 9, 0, { tunnel: true }));
  assertNear(await luanti.position(), [4, 8.5, 0]);
}

Deno.test("Luanti: with the protector mod, the companion", (t) =>
  scenes(t, { "keeps out of its owner's land": [land("human"), keepsOut] }, {}, protectorMod()));

Deno.test("Luanti: with the protector mod and act_as_owner, the companion", (t) =>
  scenes(
    t,
    {
      "works on its owner's land": [land("human"), goesIn],
      "keeps out of another's": [land("someone"), keepsOut],
    },
    { "tagalong.act_as_owner": true },
    protectorMod(),
  ));
