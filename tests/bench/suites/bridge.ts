// What the bridge itself adds, beside the floor, through each way in.
import { join } from "node:path";
import { delay } from "../../../lib/async.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { bundles, openSession, startMod, startServer, usage } from "../driver.ts";
import { compare, report, summarize } from "../measure.ts";

const ORDER = ["use_item", { item: "bandage" }];

export default async function ({ peer }) {
  using home = scratchHome();
  using folder = scratchHome();
  const { floor, tagalong } = await bundles(folder.path);
  const servers = { floor, ours: [...tagalong, "mcp"], ...peer && { peer } };
  await startUp(servers, home);

  const [port, floorPort] = [freePort(), freePort()];
  await using bare = await startServer(floor, { home, port: floorPort });
  await using host = await startServer(servers.ours, { home, port });
  using _bareMod = await startMod(floorPort, { greets: false });
  using _mod = await startMod(port);
  if (Deno.build.os === "linux") await idle(host, bare);
  report("Default tool list", JSON.stringify(host.tools).length / 1000, {
    unit: "KB",
    target: "≤ 15 KB",
  });

  // In pairs: with a third server taking turns, the floor's own time shifts by a quarter.
  const besideFloor = (client) =>
    compare(3000, { floor: () => bare.call(...ORDER), ours: () => client.call(...ORDER) });
  const row = (way, times, statistic, target) =>
    report(`Confirmed order, ${way}`, times.ours[statistic], {
      beside: "floor",
      baseline: times.floor[statistic],
      target,
    });
  // Until the driver itself is warm, its share would flatter the ratio.
  await besideFloor(host);
  const stdio = await besideFloor(host);
  row("stdio", stdio, "median", "≤ 1.5x");
  row("stdio, p99", stdio, "p99");
  await using attached = await startServer(servers.ours, { home, port });
  row("attached process", await besideFloor(attached), "median", "≤ 3x");
  const token = Deno.readTextFileSync(join(home.path, "state", "token"));
  const http = await openSession(`http://127.0.0.1:${port}`, token);
  row("HTTP", await besideFloor(http), "median", "≤ 3x");

  const env = { TAGALONG_HOME: home.path, TAGALONG_PORT: `${port}` };
  const args = [...tagalong.slice(1), "call", ORDER[0], JSON.stringify(ORDER[1])];
  const { cli } = await compare(10, {
    async cli() {
      const { success } = await new Deno.Command(tagalong[0], { args, env }).output();
      if (!success) throw new Error("tagalong call failed");
    },
  });
  report("Confirmed order, `tagalong call`, spawn to exit", cli.median);
}

async function startUp(servers, home) {
  const times = Object.fromEntries(Object.keys(servers).map((name) => [name, []]));
  const sizes = Object.fromEntries(Object.keys(servers).map((name) => [name, []]));
  for (let round = 0; round < 23; round++) {
    for (const [name, command] of Object.entries(servers)) {
      const start = performance.now();
      await using server = await startServer(command, { home, port: freePort() });
      if (round > 1) times[name].push(performance.now() - start);
      // Deno saves compiled code a moment after a first start, as it has for any user's second.
      else await delay(500);
      if (Deno.build.os === "linux") sizes[name].push(usage(server.pid).megabytes);
      if (name === "peer" && round === 0) await describePeer(server);
    }
  }
  const median = (name) => summarize(times[name]).median;
  report("Spawn to tool list", median("ours"), {
    beside: "floor",
    baseline: median("floor"),
    target: "≤ 1.4x",
  });
  if (sizes.ours.length) {
    report("Resident memory after the tool list", summarize(sizes.ours).median, {
      unit: "MB",
      beside: "floor",
      baseline: summarize(sizes.floor).median,
      target: "≤ 1.2x",
    });
  }
  if (servers.peer) {
    report("Spawn to tool list", median("ours"), { beside: "peer", baseline: median("peer") });
  }
}

async function describePeer(server) {
  report("The peer's tool list", JSON.stringify(server.tools).length / 1000, { unit: "KB" });
  if (Deno.build.os === "linux") {
    report("The peer's resident memory", usage(server.pid).megabytes, { unit: "MB" });
  }
  report(
    "The peer's MCP ping",
    (await compare(200, { ping: () => server.ask("ping") })).ping.median,
  );
}

async function idle(host, bare) {
  await delay(2000);
  const before = usage(host.pid);
  await delay(10_000);
  const { megabytes, cpu } = usage(host.pid);
  const baseline = usage(bare.pid).megabytes;
  report("Resident memory, idle", megabytes, {
    unit: "MB",
    beside: "floor",
    baseline,
    target: "≤ 1.2x",
  });
  report("Idle CPU with a game connected", (cpu - before.cpu) / 100, {
    unit: "%",
    target: "< 1 %",
  });
}
