import assert from "node:assert/strict";
import { hasVoxeLibre } from "../support/luanti.ts";
import { addStarterRules, debianMods, scenes } from "../support/luanti_scenes.ts";

/** Mobs Redo has no mobs of its own. These are made with it, as its mob packs are. */
const MONSTERS = {
  ...debianMods("mobs_redo"),
  "world/worldmods/beasts/mod.conf": "name = beasts\ndepends = mobs",
  "world/worldmods/beasts/init.lua": `
    local function register(name, definition)
      for key, value in pairs({
        type = "monster", passive = false, hp_min = 18, hp_max = 18, armor = 100, damage = 3, reach = 2,
        view_range = 14, run_velocity = 2, visual = "cube", textures = { { "" } }, lava_damage = 0,
        collisionbox = { -0.3, 0, -0.3, 0.3, 1.7, 0.3 },
      }) do definition[key] = definition[key] or value end
      mobs:register_mob(name, definition)
    end
    register("beasts:brute", { attack_type = "dogfight" })
    register("beasts:archer", { attack_type = "shoot", arrow = "beasts:dart", shoot_interval = 1, shoot_offset = 1 })
    register("beasts:fox", { attack_type = "dogfight", specific_attack = { "beasts:hen" } })
    mobs:register_arrow("beasts:dart", {
      visual = "sprite", textures = { "" }, velocity = 8,
      hit_player = function(self, player) player:punch(self.object, 1, { damage_groups = { fleshy = 2 } }) end,
    })`,
};

const summon = (name, x, z = 0) =>
  `mob = minetest.add_entity(vector.new(${x}, 8.6, ${z}), ${name})\n`;
const GONE = "(mob:get_luaentity() or { health = 0 }).health <= 0";
const state = (run) => run("get_game_state");

const WITHOUT_RULES = {
  "is hunted as a player is": [summon("N.brute", 8), async ({ luanti, run, names }) => {
    await luanti.until("companion():get_hp() < 20");
    assert.equal((await state(run)).attacker.name, names.brute);
  }],
  "is shot at as a player is": [
    summon("N.archer", 7),
    ({ luanti }) => luanti.until("companion():get_hp() < 20"),
  ],
  "flees": [summon("N.brute", 3), async ({ luanti, run }) => {
    await run("flee", { distance: 8 });
    const gap = "vector.distance(companion():get_pos(), mob:get_pos())";
    assert.ok(await luanti.lua(`return ${gap}`) > 5);
  }],
  "says that it is dead": [`companion():set_hp(0)`, async ({ run }) => {
    await run("wait_for", { condition: "dead" });
    assert.equal((await state(run)).health, 0);
    assert.match(JSON.stringify(await run("get_events")), /"interrupt".*"reason":"died"/);
  }],
};

const WITH_RULES = {
  "leaves lava": [
    `fill(-1, 8, -1, 1, 8, 1, N.lava) companion():set_pos(vector.new(0, 7.7, 0))
     function each_step() companion():set_hp(20) end`,
    ({ luanti }) => luanti.until("companion():get_pos().y > 8.4"),
  ],
  "swims out from under a roof before it drowns": [
    `fill(-1, 3, -1, 8, 5, 1, N.water) fill(8, 6, 0, 8, 8, 0, N.water)
     companion():set_pos(vector.new(0, 3.5, 0))`,
    async ({ luanti }) => {
      await luanti.until("companion():get_pos().y > 7.4");
      assert.equal(await luanti.health(), 20);
    },
  ],
  "fights back": [`give(N.sword) ${summon("N.brute", 6)}`, async ({ luanti }) => {
    await luanti.until(GONE);
    assert.ok(await luanti.lua(`return bag():get_stack("main", 1):get_wear()`) > 0);
  }],
  "eats when hurt, and leaves poison alone": [
    `give(N.poison, 3) give(N.bread, 9) companion():set_hp(2)`,
    async ({ luanti, names }) => {
      await luanti.until("companion():get_hp() >= 15", 120);
      const bag = await luanti.bag();
      assert.ok(bag[names.bread] < 9);
      assert.equal(bag[names.poison], 3);
    },
  ],
  "hides for the night, and fills its hole in the morning": [
    `fill(-40, 4, -40, 40, 8, 40, N.dirt) minetest.set_timeofday(0) ${summon("N.brute", 12)}
     function each_step() if companion():get_pos().y < 6 then hole = companion():get_pos() end end`,
    async ({ luanti }) => {
      await luanti.until("hole and node(hole.x, 8, hole.z) ~= 'air'", 120);
      await luanti.lua("mob:remove() minetest.set_timeofday(0.5)");
      await luanti.until("companion():get_pos().y > 8.4 and node(hole.x, 8, hole.z) ~= 'air'");
      assert.ok(await luanti.health() > 10);
    },
  ],
};

function play(t, settings, files, extra) {
  const first = { ...WITHOUT_RULES, ...extra };
  const withRules = Object.entries(WITH_RULES).map(([name, [lua, play]]) => [
    `with the starter rules, ${name}`,
    [lua, async (game) => await addStarterRules(game).then(() => play(game))],
  ]);
  return scenes(t, { ...first, ...Object.fromEntries(withRules) }, settings, files);
}

Deno.test("Luanti: among monsters, the companion", (t) =>
  play(t, {}, MONSTERS, {
    "is left alone by what hunts no players": [
      summon(`"beasts:fox"`, 2),
      async ({ run }) => {
        await run("wait", { seconds: 2 });
        assert.equal((await state(run)).attacker, false);
      },
    ],
  }));

Deno.test(
  "VoxeLibre: among monsters, the companion",
  { ignore: !hasVoxeLibre },
  (t) =>
    play(t, { game: "voxelibre" }, {}, {
      "is hurt by a blast": [
        `mcl_explosions.explode(vector.new(3, 9, 0), 2, { griefing = false })`,
        ({ luanti }) => luanti.until("companion():get_hp() < 20"),
      ],
    }),
);
