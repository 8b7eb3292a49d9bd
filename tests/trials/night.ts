import { setTimeout as delay } from "node:timers/promises";
import { startPlaying } from "../support/luanti.ts";
import { addStarterRules } from "../support/luanti_scenes.ts";

/**
 * VoxeLibre spawns mobs only around players. This hands its own spawner the companion, and keeps
 * the map running as a player would. So that no night is quiet, it also sets one of the four
 * common monsters down 12 blocks away every 45 seconds.
 */
const NIGHTFALL = `
  local function find(callback, wanted)
    for i = 1, math.huge do
      local name, value = debug.getupvalue(callback, i)
      if not name or name == wanted then return value, i end
    end
  end
  for _, callback in ipairs(minetest.registered_globalsteps) do
    local spawner = find(callback, "attempt_spawn")
    if spawner then
      local _, i = find(spawner, "get_connected_players")
      hooked = debug.setupvalue(spawner, i, function() return { companion() } end)
    end
  end
  assert(hooked, "The spawner was not found.")

  local home = companion():get_pos()
  minetest.settings:set("max_forceloaded_blocks", "1000")
  for x = -48, 48, 16 do for y = -16, 16, 16 do for z = -48, 48, 16 do
    minetest.forceload_block(vector.offset(home, x, y, z), true)
  end end end

  night = { started = minetest.get_gametime(), sent = 0, lowest = 20, last_seconds = {} }
  local body = minetest.registered_entities["tagalong:companion"]
  local on_death, due = body.on_death, 0
  function body.on_death(...) night.died = true return on_death(...) end

  local function send_monster(around)
    local angle = math.random() * 2 * math.pi
    local column = vector.round(vector.offset(around, 12 * math.cos(angle), 0, 12 * math.sin(angle)))
    local low, high = vector.offset(column, 0, -6, 0), vector.offset(column, 0, 9, 0)
    local ground = minetest.find_nodes_in_area_under_air(low, high, "group:solid")[1]
    local name = ({ "zombie", "skeleton", "spider", "stalker" })[night.sent % 4 + 1]
    return ground and mcl_mobs.spawn(vector.offset(ground, 0, 1, 0), "mobs_mc:" .. name)
  end

  local function note_second(body)
    local at = body:get_pos()
    local words = { night.seconds, minetest.pos_to_string(at, 0), node(at.x, at.y - 0.2, at.z), body:get_hp() }
    for _, object in ipairs(minetest.get_objects_inside_radius(at, 16)) do
      local mob = object:get_luaentity()
      if mob.type == "monster" then
        table.insert(words, ("%s at %.1f"):format(mob.name, vector.distance(at, object:get_pos())))
      end
    end
    night.noted = night.seconds
    table.insert(night.last_seconds, table.concat(words, " "))
    if #night.last_seconds > 30 then table.remove(night.last_seconds, 1) end
  end

  function each_step()
    local time, body = minetest.get_timeofday(), companion()
    night.seconds, night.over = minetest.get_gametime() - night.started, time > 0.34 and time < 0.5
    if not body then return end
    night.lowest = math.min(night.lowest, body:get_hp())
    if night.seconds ~= night.noted then note_second(body) end
    local dark = time > 0.8 or time < 0.2
    if dark and night.seconds >= due and send_monster(body:get_pos()) then
      night.sent, due = night.sent + 1, night.seconds + 45
    end
  end
  minetest.set_timeofday(0.79)
  minetest.settings:set("time_speed", "72")`;

/**
 * From dusk until after eight in the morning, alone, with empty hands, the starter rules and no model.
 * NIGHT=armed gives it a stone sword and bread, and NIGHT=idle takes the rules away.
 */
export default async function (seed, game) {
  const settings = { game, mg_name: "v7", fixed_map_seed: seed, "secure.enable_security": false };
  await using playing = await startPlaying(settings);
  const { luanti, run } = playing, variant = Deno.env.get("NIGHT");
  await run("create_ai_player");
  if (variant !== "idle") await addStarterRules(playing);
  if (variant === "armed") {
    await luanti.lua(`bag():set_list("main", { "mcl_tools:sword_stone", "mcl_farming:bread 8" })`);
  }
  await luanti.lua(NIGHTFALL);
  while (!await luanti.lua("return night.over or night.died")) await delay(2000);

  const { died, seconds, sent, lowest, last_seconds } = await luanti.lua("return night");
  if (Deno.env.get("VERBOSE")) {
    console.log(await playing.ai.text("wait_for", { condition: "hour >= 0" }));
    if (died) console.log(last_seconds.join("\n"));
  }
  return { ok: !died, seconds, note: `${sent} monsters sent, lowest health ${died ? 0 : lowest}` };
}
