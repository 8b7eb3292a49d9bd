// What the sandbox adds to a call and to start-up, and what a script saves.
import { delay } from "../../../lib/async.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { until } from "../../support/time.ts";
import { bundles, startMod, startServer } from "../driver.ts";
import { compare, report, summarize } from "../measure.ts";

const USE_ITEM = `import { command, z } from "tagalong";
export default command({
  description: "Use or eat an item from the inventory.",
  input: { item: z.string().min(1) },
  run: (args, { game }) => game.order("use_item", args),
});
`;
const ITEM = { item: "bandage" };

export default async function () {
  using folder = scratchHome();
  const server = [...(await bundles(folder.path)).tagalong, "mcp"];
  await calls(server);
  await startUp(server);
  await saving(server);
}

async function calls(server) {
  using home = scratchHome({ "commands/copy.ts": USE_ITEM });
  const port = freePort();
  await using ai = await startServer(server, { home, port });
  using _mod = await startMod(port);
  const { builtIn, copy } = await compare(3000, {
    builtIn: () => ai.call("use_item", ITEM),
    copy: () => ai.call("copy", ITEM),
  });
  report("Warm plugin, one order", copy.median, { beside: "built-in", baseline: builtIn.median });
  report("Added by the sandbox", copy.median - builtIn.median, { target: "≤ 0.5 ms" });

  const [edits, firstCalls] = [[], []];
  for (let i = 0; i < 7; i++) {
    edits.push(
      await timed(async () => {
        home.write("commands/copy.ts", USE_ITEM.replace("Use or eat", `Edit ${i}:`));
        await until(async () =>
          (await ai.call("list_commands", { query: "copy" })).includes(`Edit ${i}`)
        );
      }),
    );
    firstCalls.push(await timed(() => ai.call("copy", ITEM)));
  }
  report("An edit takes effect", summarize(edits).median, { target: "≤ 1000 ms" });
  report("First call of a plugin", summarize(firstCalls).median);

  const code = 'for (let i = 0; i < 20; i++) await call("use_item", { item: "bandage" });';
  const tasks = { script: [["run_script", { code }]], calls: Array(20).fill(["use_item", ITEM]) };
  const [times, bytes] = [{ script: [], calls: [] }, {}];
  for (let round = 0; round < 9; round++) {
    for (const [kind, requests] of Object.entries(tasks)) {
      bytes[kind] = 0;
      times[kind].push(
        await timed(async () => {
          for (const [name, args] of requests) {
            const params = { name, arguments: args };
            bytes[kind] += JSON.stringify([params, await ai.ask("tools/call", params)]).length;
          }
        }),
      );
    }
  }
  const [asScript, asCalls] = [times.script, times.calls].map((it) => summarize(it).median);
  const beside = "20 calls";
  report("20 steps as one script, without the model's turns", asScript, {
    beside,
    baseline: asCalls,
  });
  report("20 steps as one script, sent and received", bytes.script, {
    unit: "bytes",
    beside,
    baseline: bytes.calls,
  });
}

async function startUp(server) {
  const files = Array.from({ length: 200 }, (_, i) => [`commands/p${i}.ts`, `${USE_ITEM}// ${i}`]);
  using full = scratchHome(Object.fromEntries(files));
  using empty = scratchHome();
  const start = (home) => startServer(server, { home, port: freePort() });
  const first = await timed(async () => {
    await using ai = await start(full);
    while ((await ai.call("list_commands", { query: "loading" })).includes("is loading")) {
      await delay(50);
    }
  });
  report("Loading 200 new plugins, once, in the background", first / 1000, {
    unit: "s",
    target: "< 2 s",
  });
  const times = await compare(20, {
    async empty() {
      await using _ai = await start(empty);
    },
    async full() {
      await using _ai = await start(full);
    },
  });
  report("Start-up added by 200 unchanged plugins", times.full.median - times.empty.median, {
    target: "< 100 ms",
  });
}

async function saving(server) {
  const files = Array.from({ length: 499 }, (_, i) => [`commands/saved/p${i}.ts`, USE_ITEM]);
  using full = scratchHome(Object.fromEntries(files));
  using empty = scratchHome();
  await using crowded = await startServer(server, { home: full, port: freePort() });
  await using alone = await startServer(server, { home: empty, port: freePort() });
  const save = (ai) => () => ai.call("save_command", { name: "a", description: "a", code: "1" });
  const times = await compare(7, { crowded: save(crowded), alone: save(alone) });
  report("Saving a command beside 499 others", times.crowded.median, {
    beside: "alone",
    baseline: times.alone.median,
  });
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
