import { startBridge } from "../../support/bridge.ts";
import { FLAT, hasLuanti, startLuanti } from "../../support/luanti.ts";
import { compare, report } from "../measure.ts";

/** The engine hears HTTP replies once a step, so a step is the floor for an order. */
async function roundTrip(step) {
  await using bridge = startBridge();
  await using luanti = await startLuanti(bridge.url, { ...FLAT, dedicated_server_step: step });
  await bridge.game();
  await bridge.value("create_ai_player");
  const steps = () => luanti.lua("return { cost.steps, minetest.get_us_time() / 1000 }");
  const [firstStep, start] = await steps();
  const { order } = await compare(60, { order: () => bridge.value("wait", { seconds: 0 }) });
  const [lastStep, end] = await steps();
  report(`Order round trip, median, dedicated_server_step ${step}`, order.median, {
    beside: "one server step",
    baseline: (end - start) / (lastStep - firstStep),
  });
}

async function stepCost() {
  await using bridge = startBridge();
  await using luanti = await startLuanti(bridge.url, { mg_name: "v7", fixed_map_seed: 2 });
  await bridge.game();
  const { position } = await bridge.value("create_ai_player");
  async function during(what, target, work) {
    await luanti.lua("cost.steps, cost.microseconds, cost.worst = 0, 0, 0");
    await work();
    const { steps, microseconds, worst } = await luanti.lua("return cost");
    report(`The mod's share of a server step, mean, ${what}`, microseconds / steps / 1000, {
      target,
    });
    report(`The same, worst step`, worst / 1000);
  }
  const far = { ...position, x: position.x + 80, arrival_distance: 20 };
  await during("standing", "", () => bridge.value("wait", { seconds: 3 }));
  await during(
    "walking 60 blocks of generated terrain",
    "< 1 ms",
    () => bridge.value("move_to", far),
  );
  const stone = { material: "stone", range: 48 };
  await during("searching 48 blocks around", "", () => bridge.value("search_blocks", stone));
  const pick = { item: "pick_stone" };
  await during("obtaining a stone pickaxe", "< 2 ms", () => bridge.value("obtain", pick));
}

export default async function () {
  if (!hasLuanti) return console.log("| Skipped: minetest-server is not installed | | | | |");
  await roundTrip(0.09);
  await roundTrip(0.01);
  await stepCost();
}
