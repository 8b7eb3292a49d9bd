// The same work at the usual size and at ten times that, or more.
import { delay } from "../../../lib/async.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { bundles, openSession, startMod, startServer, usage } from "../driver.ts";
import { compare, report } from "../measure.ts";

const range = (length, make) => Array.from({ length }, (_, i) => make(i));
const entities = (count, tick = 0) =>
  range(
    count,
    (i) => ({
      id: `bat-${i}`,
      type: "enemy",
      position: { x: i / 7, y: tick },
      distance: i,
      health: 9,
    }),
  );

export default async function () {
  using folder = scratchHome();
  const { floor, tagalong } = await bundles(folder.path);
  for (const part of [states, results, actions, crowd]) {
    using home = scratchHome(part === crowd ? { "config.jsonc": { agents: AGENTS } } : {});
    const port = freePort();
    const flags = part === crowd ? ["--agent", "a0"] : [];
    await using host = await startServer([...tagalong, "mcp", ...flags], { home, port });
    await part({ host, home, port, floor });
  }
}

async function states({ host, port }) {
  using mod = await startMod(port);
  for (const [size, count] of [["10 KB", 100], ["100 KB", 1000], ["1 MB", 10_000]]) {
    const patch = { entities: entities(count) };
    const times = await compare(100, {
      json: () => JSON.parse(JSON.stringify(patch)),
      update: () => mod.send("state_update", { patch }),
      read: () => host.call("get_game_state"),
    });
    report(`State update, ${size}`, times.update.median, {
      beside: "its JSON alone",
      baseline: times.json.median,
    });
    report(`get_game_state, ${size} state`, times.read.median);
  }
  const summary = (await host.call("get_game_state")).length / 1000;
  report("get_game_state's result, 1 MB state", summary, { unit: "KB", target: "≤ 2 KB" });
  if (Deno.build.os !== "linux") return;
  const before = usage(host.pid).cpu;
  const start = performance.now();
  for (let tick = 1; tick <= 300; tick++) {
    await mod.send("state_update", { patch: { health: tick % 100, position: { x: tick, y: 0 } } });
    await delay(Math.max(0, start + tick * 1000 / 60 - performance.now()));
  }
  const share = 100 * (usage(host.pid).cpu - before) / (performance.now() - start);
  report("CPU at 60 small updates a second to a 1 MB state", share, { unit: "%" });
}

async function results({ host, home, port, floor }) {
  const result = entities(10_000);
  const floorPort = freePort();
  await using bare = await startServer(floor, { home, port: floorPort });
  using _bareMod = await startMod(floorPort, { greets: false, result });
  using _mod = await startMod(port, { result });
  const order = (server) => () => server.call("use_item", { item: "map" });
  const times = await compare(50, { host: order(host), bare: order(bare) });
  report("Confirmed order, 1 MB result", times.host.median, {
    beside: "floor",
    baseline: times.bare.median,
  });
}

async function actions({ host, port }) {
  const schema = {
    type: "object",
    properties: { x: { type: "number" }, name: { type: "string" } },
  };
  for (const count of [100, 1000]) {
    const list = range(
      count,
      (i) => ({ name: `set_thing_${i}`, description: `Sets thing ${i} of the world.`, schema }),
    );
    const game = `actions${count}`;
    using _mod = await startMod(port, { hello: { name: game, actions: list } });
    await host.call("run_command", { name: "use_game", arguments: { name: game } });
    const times = await compare(300, {
      search: () => host.call("list_commands", { query: "set the world thing" }),
      order: (i) =>
        host.call("run_command", { name: `set_thing_${i % count}`, arguments: { x: 1 } }),
    });
    report(`list_commands search, ${count} actions`, times.search.median);
    report(`Confirmed order, ${count} actions`, times.order.median);
  }
}

const AGENTS = Object.fromEntries(
  range(32, (i) => [`a${i}`, { token: `bench-token-${i}-0123456789`, role: "god" }]),
);

async function crowd({ port }) {
  using mods = new DisposableStack();
  for (let i = 0; i < 8; i++) mods.use(await startMod(port, { hello: { name: `game${i}` } }));
  const sessions = await Promise.all(
    Object.values(AGENTS).map(({ token }) => openSession(`http://127.0.0.1:${port}`, token)),
  );
  const order = (session, i) => session.call("run_command", { name: "wait", game: `game${i % 8}` });
  const times = await compare(100, {
    one: () => order(sessions[0], 0),
    all: () => Promise.all(sessions.map(order)),
  });
  report("Each order, 32 agents at once in 8 games", times.all.median / 32, {
    beside: "one agent",
    baseline: times.one.median,
  });
}
