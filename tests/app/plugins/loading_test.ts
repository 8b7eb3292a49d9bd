import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { scratchHome } from "../../support/home.ts";
import { plugin, startWithPlugins } from "../../support/plugins.ts";
import { ACTIONS, addPuppet } from "../../support/puppet.ts";
import { fakeClock, until } from "../../support/time.ts";

const toolNames = async ({ connection }) => (await connection.tools()).map(({ name }) => name);

/** Counts the processes that are started until it is disposed. */
function countingSpawns() {
  const { spawn } = Deno.Command.prototype;
  const counter = { count: 0, [Symbol.dispose]: () => Deno.Command.prototype.spawn = spawn };
  Deno.Command.prototype.spawn = function () {
    counter.count++;
    return spawn.call(this);
  };
  return counter;
}

Deno.test("a copy of a built-in command is the same tool, and gives the same result", async () => {
  const calls = { get_game_state: { paths: ["health"] }, get_map_info: { range: "1" } };
  const names = Object.keys(calls);
  const source = (name) =>
    Deno.readTextFileSync(new URL(`../../../commands/game/${name}.ts`, import.meta.url));
  await using bridge = await startWithPlugins(
    Object.fromEntries(names.map((name) => [`my_${name}.ts`, source(name)])),
  );
  const send = () => ({ view: "side", left: 0, top: 0, rows: [["stone", ""]] });
  const puppet = addPuppet(bridge.core, {
    actions: [{ name: "scan", schema: {}, readOnly: true }],
    link: { send },
  });
  for (const [name, args] of Object.entries(calls)) {
    const [original, copy] = [name, `my_${name}`].map((it) => bridge.core.commands.get(it));
    assert.deepEqual(copy.input.schema, original.input.schema);
    // The state may go stale while the copy's process starts.
    await bridge.value(copy.name, args);
    puppet.set({});
    const result = JSON.stringify(await bridge.value(name, args));
    assert.match(result, /100|stone/);
    assert.equal(JSON.stringify(await bridge.value(copy.name, args)), result);
  }
});

Deno.test("files load as people write them, with helpers, data and subfolders", async () => {
  const top = `import { twice, Kind } from "../_lib/math"; import type { T } from "./gone.ts";
    import data from "./_data.json" with { type: "json" }; const ready = await Promise.resolve(1);`;
  const fields = `input: { n: z.number().default(4), tags: z.array(z.any()).optional(),
    word: z.string().regex(/^a+$/).transform((it) => it.length).optional() },`;
  const body = `const { default: note } = await import("./_note.txt", { with: { type: "text" } });
    return [twice(args.n), Kind.B, data.a, ready, note, args.word];`;
  await using bridge = await startWithPlugins({
    "Mine/Patch-Up.TS": `\ufeff${plugin(body, { top, fields })}`.replaceAll("\n", "\r\n"),
    "Mine/_data.json": '\ufeff{"a": "é"}',
    "Mine/_note.txt": "日本",
    "_lib/math.ts": `import "./cycle.ts"; export enum Kind { A, B }
      export const twice = (n: number): number => n * 2;`,
    "_lib/cycle.ts":
      'import "./math.js"; import { z } from "zod"; import * as all from "zod"; z.int(); all.int();',
    "node_modules/zod/index.js": "",
    "types.d.ts": "",
  });
  assert.equal(bridge.problems(), "");
  assert.deepEqual(await bridge.value("patch_up", { word: "aaa" }), [8, 1, "é", 1, "日本", 3]);
  const viaRunCommand = { name: "patch_up", arguments: { N: "5" } };
  assert.equal((await bridge.value("run_command", viaRunCommand))[0], 10);
  assert.match(await bridge.fails("bad_arguments", "patch_up", { m: 1 }), /Did you mean "n"/);
  assert.match(await bridge.fails("bad_arguments", "patch_up", { word: "b" }), /word: Invalid/);
  assert.equal(bridge.problems(), "");
  const { inputSchema } = (await bridge.connection.tools()).find((it) => it.name === "patch_up");
  assert.ok(inputSchema.properties.tags.items.anyOf, "strict clients want typed items");
});

Deno.test("add, edit, rename and delete take effect, and a running call keeps its code", async () => {
  await using bridge = await startWithPlugins({});
  const puppet = addPuppet(bridge.core);
  let changes = 0;
  bridge.connection.toolsChanged.add(() => changes++);
  const inFolder = (name) => join(bridge.home.path, "commands", name);
  const top = 'import { word } from "./_word.ts";';
  bridge.home.write(
    "commands/speak.ts",
    plugin('if (args.wait) await game.order("wait"); return word;', {
      top,
      fields: "input: { wait: z.boolean().optional() },",
    }),
  );
  await until(() => /speak.ts:1: Cannot import ".\/_word.ts"/.test(bridge.problems()));
  bridge.home.write("commands/_word.ts", 'export const word = "old";');
  await until(async () => (await toolNames(bridge)).includes("speak"));
  assert.ok(changes > 0);

  const running = bridge.value("speak", { wait: true });
  const order = await puppet.next();
  bridge.home.write("commands/_word.ts", 'export const word = "new";');
  await until(async () => {
    assert.ok((await toolNames(bridge)).includes("speak"));
    return await bridge.value("speak") === "new";
  });
  order.finish();
  assert.equal(await running, "old");

  Deno.renameSync(inFolder("speak.ts"), inFolder("talk.ts"));
  await until(() => !bridge.core.commands.get("speak"));
  assert.equal(await bridge.value("talk"), "new");
  Deno.removeSync(inFolder("talk.ts"));
  await until(() => !bridge.core.commands.get("talk"));
});

Deno.test("a name that clashes is refused or reported, never silently shadowed", async () => {
  await using bridge = await startWithPlugins({
    "stop.ts": plugin('return "mine";'),
    "look.ts": plugin('return "top";'),
    "a/look.ts": plugin('return "below";'),
    "2 fast.ts": "",
    "note.ts.txt": "",
  });
  addPuppet(bridge.core);
  assert.equal(await bridge.value("look"), "top");
  assert.notEqual(await bridge.value("stop"), "mine");
  const problems = (await bridge.value("status")).problems.join("\n");
  assert.match(problems, /commands\/stop.ts is refused: a built-in command is named stop/);
  assert.match(problems, /commands\/a\/look.ts is refused: commands\/look.ts is named look/);
  assert.match(problems, /commands\/look.ts hides the action look of puppet/);
  assert.match(problems, /commands\/2 fast.ts: rename the file/);
  assert.match(problems, /commands\/note.ts.txt is not loaded/);
});

Deno.test("no process starts for no plugins or unchanged ones, and an idle one ends", async () => {
  using home = scratchHome();
  using spawns = countingSpawns();
  async function restart() {
    await using bridge = await startWithPlugins({}, { home });
    return [(await toolNames(bridge)).includes("count"), spawns.count];
  }
  assert.deepEqual(await restart(), [false, 0]);
  home.write("commands/count.ts", plugin("return ++calls;", { top: "let calls = 0;" }));
  assert.deepEqual(await restart(), [true, 1]);
  assert.deepEqual(await restart(), [true, 1]);
  home.write("state/plugins.json", "{ damaged");
  assert.deepEqual(await restart(), [true, 2]);

  await using bridge = startBridge({ home });
  using clock = fakeClock();
  assert.deepEqual([await bridge.value("count"), await bridge.value("count")], [1, 2]);
  await clock.tickAsync(60_000);
  assert.deepEqual([await bridge.value("count"), spawns.count], [1, 4]);
});

Deno.test("many new plugins load in few processes, and none is blamed for another's doings", async () => {
  using spawns = countingSpawns();
  const many = Array.from({ length: 200 }, (_, i) => [`p${i}.ts`, plugin(`return ${i};`)]);
  await using bridge = await startWithPlugins({
    "a_messy.ts": plugin("", { top: "globalThis.taken = true;" }),
    "b_picky.ts": plugin("return 1;", { top: 'if (globalThis.taken) throw new Error("taken");' }),
    "c_broken.ts": plugin("let a = ;"),
    ...Object.fromEntries(many),
  });
  assert.ok(spawns.count < 10, `${spawns.count} processes`);
  assert.match(bridge.problems(), /^commands\/c_broken.ts:4: [^\n]*$/);
  assert.deepEqual([await bridge.value("b_picky"), await bridge.value("p199")], [1, 199]);
});

Deno.test("what a plugin declares in its own process is what counts", async () => {
  await using bridge = await startWithPlugins({
    "a_meddler.ts": plugin("", { top: "Object.prototype.readOnly = true;" }),
    "b_writer.ts": plugin('log("ran");'),
  });
  const reply = await bridge.connect({ readOnly: true }).call("b_writer");
  assert.equal(reply.error?.code, "forbidden");
  assert.doesNotMatch(reply.text, /ran/);
  assert.equal(bridge.core.commands.get("b_writer").readOnly, false);
  assert.match((await bridge.call("b_writer")).text, /ran/);
});

Deno.test("a file that is not UTF-8 is refused with the cause, until it is saved anew", async () => {
  await using bridge = await startWithPlugins({});
  const write = (name, text, encoding) =>
    Deno.writeFileSync(join(bridge.home.path, "commands", name), Buffer.from(text, encoding));
  write("cafe.ts", plugin('return "café";'), "latin1");
  write("wide.ts", `\ufeff${plugin("")}`, "utf16le");
  write("_menu.txt", "café", "latin1");
  write("menu.ts", plugin("return menu;", { top: 'import menu from "./_menu.txt";' }), "utf8");
  await until(() => bridge.problems().match(/is not UTF-8 text. Save it as UTF-8/g)?.length === 3);
  assert.match(bridge.problems(), /menu.ts: it imports commands\/_menu.txt, but it is not UTF-8/);
  write("cafe.ts", plugin('return "café";'), "utf8");
  write("_menu.txt", "café", "utf8");
  await until(() => /^commands\/wide.ts.*$/.test(bridge.problems()));
  assert.deepEqual([await bridge.value("cafe"), await bridge.value("menu")], ["café", "café"]);
});

Deno.test("a plugin takes a game's command's name, and gives way where it lacks what it requires", async () => {
  await using bridge = await startWithPlugins({
    "build.ts": plugin('return "mine";'),
    "look.ts": plugin('return "mine";', { fields: 'requires: ["fly"],' }),
    "dance.ts": plugin('return ["wrapped", await game.order("dance")];', {
      fields: 'requires: ["dance"],',
    }),
  });
  const puppet = addPuppet(bridge.core, { actions: [...ACTIONS, { name: "dance", schema: {} }] });
  assert.equal(await bridge.value("build"), "mine");
  for (const [name, expected] of [["look", "theirs"], ["dance", ["wrapped", "theirs"]]]) {
    const result = bridge.value("run_command", { name });
    (await puppet.next()).finish("theirs");
    assert.deepEqual(await result, expected);
  }
  assert.equal(bridge.problems(), "");
});

Deno.test("a slow plugin does not hold up the tool list", async () => {
  using clock = fakeClock();
  await using bridge = startBridge({
    files: { "commands/slow.ts": "await new Promise(() => {});" },
  });
  const names = toolNames(bridge);
  await clock.tickAsync(1500);
  assert.ok((await names).includes("status"));
  assert.match(bridge.core.commands.get("slow").description, /is loading/);
});
