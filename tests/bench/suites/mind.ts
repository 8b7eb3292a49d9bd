// What the built-in mind costs. The model is scripted: these are the figures of our side.
import { join } from "node:path";
import { cpuUsage } from "node:process";
import { pathToFileURL } from "node:url";
import { countTokens } from "gpt-tokenizer/encoding/cl100k_base";
import { RUN_BUNDLE } from "../../../app/executable.ts";
import denoJson from "../../../deno.json" with { type: "json" };
import { delay } from "../../../lib/async.ts";
import { deno, ROOT } from "../../../release/bundle.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { hasLuanti } from "../../support/luanti.ts";
import { startLuantiWithMind } from "../../support/luanti_mind.ts";
import { idleHour } from "../../support/mind.ts";
import { run } from "../../support/model.ts";
import { until } from "../../support/time.ts";
import { startServer, usage } from "../driver.ts";
import { report, summarize } from "../measure.ts";

export default async function () {
  if (hasLuanti) await inLuanti();
  else console.log("| Skipped in part: minetest-server is not installed | | | | |");
  const { calls, heals } = await idleHour();
  report(`Model calls in an idle hour, following, ${heals} heals`, calls, {
    unit: "",
    target: "0",
  });
  await withNoMind();
}

/** The time and this process's CPU time, in milliseconds. */
function clocks() {
  const { user, system } = cpuUsage();
  return [performance.now(), (user + system) / 1000];
}

async function inLuanti() {
  await using scene = await startLuantiWithMind();
  const { model, bridge, luanti, game } = scene;
  await scene.askForLogs();
  const [{ instructions, tools }] = model.requests;
  report(
    "Fixed prompt with tools, in Luanti",
    (instructions + JSON.stringify(tools)).length / 1000,
    {
      unit: "thousand characters",
      target: "≤ 4.1",
    },
  );
  report('Model calls for "bring me ten logs"', model.requests.length, { unit: "", target: "≤ 2" });

  // The most that an hour allows: 120 calls, with a full bag, a crowd, a goal and many notes.
  await luanti.lua(`
    for name, item in pairs(minetest.registered_nodes) do
      if item.description ~= "" then bag():add_item("main", name .. " 47") end
    end
    for i = 1, 20 do minetest.add_entity(vector.offset(companion():get_pos(), i / 3, 0, 7), "probe:monster") end`);
  await until(() => game.state.entities.length >= 20);
  const waits = [];
  for (let i = 0; i < 60; i++) {
    await bridge.value("mark_place", { name: `quarry ${i}` });
    const plan =
      `Build a tower at (${i},9,-120): fetch 200 cobble, lay the floor, then the walls. `;
    const asked = Promise.withResolvers();
    model.respond(() => {
      asked.resolve(clocks());
      return model.answer(
        "Let me have a look around for that.",
        ["goal", { status: "open", text: plan.repeat(5) }],
        run("remember", {
          text: `The player keeps ${i} stacks of cobble in the chest at (${i},9,-${i})`,
        }),
        run("search_blocks", { material: "stone", range: 8, limit: 100 }),
      );
    });
    model.reply("There is plenty of stone right under us. Shall I start digging here?");
    const start = clocks();
    game.emit("chat", {
      from: "human",
      text: `can you find stone to build and craft tower ${i} with?`,
    });
    waits.push((await asked.promise).map((time, i) => time - start[i]));
    await until(() => model.requests.length === 4 + 2 * i);
    await delay(400);
  }
  const tokens = model.requests.map(({ instructions, prompt, tools }) =>
    countTokens(instructions + prompt + JSON.stringify(tools))
  );
  report("The first request", tokens[0], { unit: "tokens" });
  report("The largest request of an hour's play", Math.max(...tokens), {
    unit: "tokens",
    target: "≤ 3,000",
  });
  const median = (i) => summarize(waits.map((it) => it[i])).median;
  report("Chat received to request read by the server, warm", median(0), { target: "≤ 20 ms" });
  report("The same in CPU time, the server's included", median(1));
}

/** Beside the same bundle with the services of the mind and the memory left empty. */
async function withNoMind() {
  using folder = scratchHome({ "empty.ts": "export default { start: () => ({}) };" });
  const url = (...path) => pathToFileURL(join(...path)).href;
  const emptied = ["mind", "memory"]
    .map((name) => [url(ROOT, "app/host/services", `${name}.ts`), url(folder.path, "empty.ts")]);
  const imports = {
    ...denoJson.imports,
    tagalong: url(ROOT, "core/api.ts"),
    ...Object.fromEntries(emptied),
  };
  folder.write("imports.json", { imports });
  const bundle = (name, ...more) =>
    deno(
      "bundle",
      "--minify",
      "--code-splitting",
      "--platform=browser",
      ...more,
      "--outdir",
      join(folder.path, name),
      "main.ts",
    );
  await bundle("ours");
  await bundle("without", "--no-lock", "--import-map", join(folder.path, "imports.json"));

  const runs = { ours: [], without: [] };
  for (let round = 0; round < 23; round++) {
    for (const name of Object.keys(runs)) {
      const command = [Deno.execPath(), ...RUN_BUNDLE, join(folder.path, name, "main.js"), "mcp"];
      const start = performance.now();
      await using server = await startServer(command, { home: folder, port: freePort() });
      const time = performance.now() - start;
      // Deno saves compiled code a moment after a first start.
      if (round < 2) await delay(500);
      else runs[name].push({ time, ...Deno.build.os === "linux" && usage(server.pid) });
    }
  }
  const rows = {
    time: ["Spawn to tool list", "ms"],
    cpu: ["CPU time for it", "ms"],
    megabytes: ["Resident memory", "MB"],
  };
  for (const key of Object.keys(runs.ours[0]).sort().reverse()) {
    const [measure, unit] = rows[key];
    const median = (name) => summarize(runs[name].map((it) => it[key])).median;
    report(`${measure}, with no mind set up`, median("ours"), {
      unit,
      beside: "built without it",
      baseline: median("without"),
      target: "unchanged",
    });
  }
}
