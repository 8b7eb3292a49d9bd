import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import luantiGame from "../../games/luanti/mod.ts";
import { FLAT, startPlaying } from "./luanti.ts";
import { until } from "./time.ts";

/** What scenes call things, in each game. Their Lua has the same table as `N`. */
const NAMES = {
  minetest_game: {
    stone: "default:stone",
    cobble: "default:cobble",
    dirt: "default:dirt",
    gravel: "default:gravel",
    brick: "default:brick",
    water: "default:water_source",
    lava: "default:lava_source",
    pick: "default:pick_diamond",
    sword: "default:sword_steel",
    bread: "farming:bread",
    poison: "flowers:mushroom_red",
    brute: "beasts:brute",
    archer: "beasts:archer",
  },
  voxelibre: {
    stone: "mcl_core:stone",
    cobble: "mcl_core:cobble",
    dirt: "mcl_core:dirt",
    gravel: "mcl_core:gravel",
    brick: "mcl_core:brick_block",
    water: "mcl_core:water_source",
    lava: "mcl_core:lava_source",
    pick: "mcl_tools:pick_diamond",
    sword: "mcl_tools:sword_iron",
    bread: "mcl_farming:bread",
    poison: "mcl_mobitems:rotten_flesh",
    brute: "mobs_mc:husk",
    archer: "mobs_mc:pillager",
  },
};

/** Clears the ground around the origin, and puts the companion there, well and empty-handed. */
const RESET = `each_step = nil
  for key in pairs(protected) do protected[key] = nil end
  fill(-12, 9, -12, 12, 24, 12, "air")
  fill(-12, 0, -12, 12, 8, 12, N.stone)
  for _, it in pairs(minetest.luaentities) do
    if not it.name:find("^tagalong:") then it.object:remove() end
  end
  bag():set_list("main", {})
  function give(item, count) bag():add_item("main", item .. " " .. (count or 1)) end
  companion():set_pos(vector.new(0, 8.5, 0))
  companion():set_hp(20)
`;

/** Debian's builds of some mods, as files for a world. */
export function debianMods(...names) {
  return Object.fromEntries(names.flatMap((name) => {
    const folder = `/usr/share/games/minetest/mods/${name}`;
    return readdirSync(folder).filter((file) => /\.(lua|conf)$/.test(file))
      .map((
        file,
      ) => [`world/worldmods/${name}/${file}`, Deno.readTextFileSync(`${folder}/${file}`)]);
  }));
}

/** It loads after the probe, whose own protection would replace it. */
export const protectorMod = () => ({
  ...debianMods("protector"),
  "world/worldmods/protector/mod.conf": "name = protector\ndepends = default, probe",
});

/** Lua that protects 5 blocks each way around a place on the ground. */
export const protect = (x, z, owner) =>
  `fill(${x}, 8, ${z}, ${x}, 8, ${z}, "protector:protect")
   minetest.get_meta(vector.new(${x}, 8, ${z})):set_string("owner", "${owner}")\n`;

export async function addStarterRules({ place, ai }) {
  place.home.write("rules/starter.jsonc", await luantiGame.starterRules());
  await until(async () => /leave danger/.test(await ai.text("get_contingency", {})));
}

export const at = (x, y, z, others) => ({ x, y, z, ...others });

/**
 * Runs scenes one after another in one flat world. Each is the Lua that sets it, and what to play.
 * SCENE picks those whose names contain it.
 */
export async function scenes(t, list, { game = "minetest_game", ...settings } = {}, files = {}) {
  // VoxeLibre would fill the flat world with animals.
  await using playing = await startPlaying(
    { ...FLAT, game, mobs_spawn: false, ...settings },
    files,
  );
  const names = NAMES[game];
  await playing.luanti.lua(`N = minetest.parse_json([[${JSON.stringify(names)}]])`);
  for (const [name, [lua, play]] of Object.entries(list)) {
    if (!name.includes(Deno.env.get("SCENE") ?? "")) continue;
    await t.step(name, async () => {
      await playing.run("create_ai_player");
      await playing.luanti.lua(RESET + lua);
      await play({ ...playing, names });
      assert.doesNotMatch(playing.luanti.log(), /tagalong client/);
    });
  }
}
