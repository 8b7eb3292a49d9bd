import { Buffer } from "node:buffer";
import { startBridge } from "../../support/bridge.ts";
import { CasualtiesMod } from "../../support/casualties_mod.ts";
import { newBody } from "../../support/casualties_world.ts";
import { compare, report } from "../measure.ts";

function startMod(url) {
  const mod = new CasualtiesMod(url);
  mod.world.ai = newBody(2);
  mod.world.materialAt = (x, y) => y < 0 && ((x * 7 + y * 13) % 499 === 0 ? "Copper" : "Rock");
  mod.poll();
  return mod;
}

/** The least that any server must do: hand over one message, and parse the POST that ends it. */
function startFloor() {
  let poll = Promise.withResolvers();
  let answer = Promise.withResolvers();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method === "GET") {
      const line = await poll.promise;
      poll = Promise.withResolvers();
      return new Response(line);
    }
    if (JSON.parse(await request.text()).type !== "ack") answer.resolve();
    return Response.json({ ok: true });
  });
  server.unref();
  return {
    url: `http://127.0.0.1:${server.addr.port}`,
    ask(type, data) {
      poll.resolve(JSON.stringify({ type, data }));
      return (answer = Promise.withResolvers()).promise;
    },
  };
}

export default async function () {
  await using bridge = startBridge();
  const floor = startFloor();
  using mod = startMod(bridge.url);
  using _floorMod = startMod(floor.url);
  await bridge.game();

  const order = { id: "1", action: "create_ai_player", parameters: {} };
  const cases = [
    ["An order, and the state after it", "create_ai_player", {}, "order", order],
    ["The player's body", "get_game_state", { player: "human" }, "query", { range: 20 }],
    ["A map of range 20", "get_map_info", {}, "query", { range: 20 }],
    ["A map of range 40", "get_map_info", { range: 40 }, "query", { range: 40 }],
    ["The nearest of a rare material", "search_blocks", { material: "copper" }, "search"],
    ["The nearest of a common one", "search_blocks", { material: "rock" }, "search"],
  ];
  for (const [label, name, args, type, data = args] of cases) {
    const { ours, bare } = await compare(200, {
      ours: () => bridge.value(name, args),
      bare: () => floor.ask(type, data),
    });
    report(`${label}, median`, ours.median, { beside: `one bare ${type}`, baseline: bare.median });
  }

  mod.world.others = [newBody(9, 1.5, { type: "enemy" })];
  await mod.report();
  report("get_game_state", Buffer.byteLength((await bridge.call("get_game_state")).text), {
    unit: "B",
    beside: "the mod's report",
    baseline: Buffer.byteLength(JSON.stringify(mod.world.periodic())),
  });
}
