import luantiGame from "../../games/luanti/mod.ts";
import { startBridge } from "../support/bridge.ts";
import { startLuanti } from "../support/luanti.ts";

/** A newly generated world, with a companion that carries nothing and has the starter rules. */
export async function freshWorld(seed, game) {
  await using stack = new AsyncDisposableStack();
  const bridge = stack.use(
    startBridge({ files: { "rules/starter.jsonc": await luantiGame.starterRules() } }),
  );
  const settings = { game, mg_name: "v7", fixed_map_seed: seed };
  const luanti = stack.use(await startLuanti(bridge.url, settings));
  await bridge.game();
  const { position: home } = await bridge.value("create_ai_player");
  const owned = stack.move();
  return { bridge, luanti, home, seed, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

/** Calls `obtain` once, and asks the engine whether the companion is back, alive, with the item. */
export async function tryObtaining({ bridge, luanti, home, seed }, item, minutes) {
  await luanti.lua("clock, cost.steps, cost.microseconds = 0, 0, 0");
  const stop = new AbortController();
  let last = "";
  const watch = setInterval(async () => {
    const { clock, at } = await luanti.lua(
      "return { clock = clock, at = companion() and minetest.pos_to_string(companion():get_pos(), 0) }",
    ).catch(() => ({ clock: Infinity }));
    if (Deno.env.get("VERBOSE")) {
      console.log(`  ${seed} ${item} ${Math.round(clock)} s ${at}: ${last}`);
    }
    if (clock > minutes * 60) stop.abort();
  }, 15000);
  const progress = ({ message }) => last = message ?? last;
  const reply = await bridge.call("obtain", { item }, {
    signal: stop.signal,
    progress,
    whole: true,
  });
  clearInterval(watch);

  const end = await luanti.lua(`return {
    seconds = clock, share = cost.microseconds / cost.steps / 1000,
    has = counts(bag())["${item}"], at = companion() and companion():get_pos(),
  }`);
  const away = end.at && Math.hypot(...["x", "y", "z"].map((it) => end.at[it] - home[it]));
  const ok = !reply.error && end.has > 0 && away < 8;
  const outcome = ok ? "" : `; last "${last}"; ${reply.text}`;
  return { ok, seconds: end.seconds, note: `${item}, ${end.share.toFixed(2)} ms a step${outcome}` };
}
