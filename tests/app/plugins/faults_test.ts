import assert from "node:assert/strict";
import { freePort, scratchHome } from "../../support/home.ts";
import { isRunning, plugin, startWithPlugins } from "../../support/plugins.ts";
import { startMcp } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";
import { fakeClock, until } from "../../support/time.ts";

Deno.test("a file that cannot load is named, with the line and the cause", async () => {
  const cases = {
    syntax: [plugin("const f = () => {\nlet a = ;\n};"), /syntax.ts:5: Expression expected/],
    twice: [plugin("let a;\nlet a;"), /twice.ts:5: Identifier 'a' has already been declared/],
    throws: ['import "./_my helper.ts";', /_my helper.ts:2: no luck/],
    helper: ["export const a = 1;", /helper.ts: it lacks export default command/],
    shape: [plugin("", { fields: "input: z.object({})," }), /shape.ts: its input must be/],
    typo: [plugin("", { fields: "readonly: true," }), /typo.ts: .* "readonly".* mean "readOnly"/],
    mute: ["export default { run() {} };", /mute.ts: description: /],
    huge: [" ".repeat(5_000_000), /huge.ts: it is over \d+ bytes/],
  };
  await using bridge = await startWithPlugins({
    ...Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [`${name}.ts`, text])),
    "_my helper.ts": '\nthrow new Error("no luck");',
  });
  for (const [name, [, message]] of Object.entries(cases)) {
    assert.match(bridge.problems(), message);
    assert.match(await bridge.fails("bad_file", name), message);
  }
});

Deno.test("a call that goes wrong is named in status until one goes well", async () => {
  const body = `if (args.how === "throw") null.x;
    if (args.how === "exit") Deno.exit(1);
    if (args.how === "close") self.close();
    if (args.how === "timer") await new Promise(() => setTimeout(() => { throw new Error("late"); }));
    if (args.how === "after") return void setTimeout(() => null.y, 20);
    if (args.how === "order") await game.order("say");
    if (args.how === "large") return "x".repeat(9_000_000);
    if (args.how === "deep") return JSON.parse("[".repeat(99) + "]".repeat(99));
    console.log("printed", { a: 1 });
    console.dir([2]);`;
  await using bridge = await startWithPlugins({
    "odd.ts": plugin(body, { fields: "input: { how: z.string().optional() }," }),
  });
  for (
    const [how, code, message] of [
      ["throw", "failed", /^commands\/odd.ts:4: Cannot read properties of null/],
      ["exit", "failed", /odd.ts:5: .* cannot exit/],
      ["close", "failed", /odd.ts:6: .* cannot exit/],
      ["timer", "failed", /odd.ts:7: late/],
      ["large", "limit", /odd.ts: A result or a step is over/],
      ["deep", "limit", /odd.ts: .* nested too deep/],
    ]
  ) {
    assert.match(await bridge.fails(code, "odd", { how }), message);
    assert.match(bridge.problems(), message);
  }
  await bridge.value("odd", { how: "after" });
  await until(() => /odd.ts:8: Cannot read .* \(between calls\)/.test(bridge.problems()));
  assert.equal((await bridge.call("odd")).text, "done\nLog:\nprinted { a: 1 }\n[ 2 ]");
  assert.match(await bridge.fails("no_game", "odd", { how: "order" }), /^No game is connected/);
  assert.equal(bridge.problems(), "");
});

Deno.test("loops, hangs, floods and greed end their own process and harm nothing else", async () => {
  const announce = "progress({ message: String(Deno.pid) });";
  await using bridge = await startWithPlugins({
    "spin.ts": plugin(`${announce} while (true);`),
    "greedy.ts": plugin(
      `${announce} for (const all = [];;) all.push(new Uint8Array(1e7).fill(1));`,
    ),
    "flood.ts": plugin(`${announce} for (;;) {
      for (let i = 0; i < 500; i++) log("x".repeat(3000));
      await new Promise((resolve) => setTimeout(resolve));
    }`),
    "fine.ts": plugin('return "fine";'),
  });
  bridge.home.write(
    "commands/hang.ts",
    "const f = async () => await 1;\ntry { await new Promise(() => {}); } catch {}\nawait f();",
  );
  bridge.home.write("commands/busy.ts", "\nfor (;;);");
  const pids = [];
  const replies = ["spin", "greedy", "flood"].map((name) =>
    bridge.call(name, {}, { progress: ({ message }) => pids.push(Number(message)) })
  );
  await until(() => pids.length === 3);
  assert.equal(await bridge.value("fine"), "fine");
  for (const { error } of await Promise.all(replies)) assert.equal(error.code, "limit");
  await until(() => !pids.some(isRunning));
  await until(() => /hang.ts:2: it was still loading after 5 s.* line 3\./.test(bridge.problems()));
  await until(() => /busy.ts:2: it computed/.test(bridge.problems()));
  assert.match(bridge.problems(), /spin.ts:4: it computed for 5 s without a pause/);
  assert.match(bridge.problems(), /greedy.ts:4: it used over 512 MB/);
  assert.match(bridge.problems(), /flood.ts: it sent over 100000 log lines/);
});

Deno.test("stop cancels a plugin's order, and ends a plugin that ignores it", async () => {
  const body = `try { await game.order("wait", { seconds: Deno.pid }); } catch {}
    await new Promise(() => {});`;
  await using bridge = await startWithPlugins({ "deaf.ts": plugin(body) });
  const puppet = addPuppet(bridge.core);
  using clock = fakeClock();
  const failure = bridge.fails("cancelled", "deaf");
  const { order, parameters } = await puppet.next();
  await bridge.connect({ player: true }).value("stop");
  assert.match(await failure, /the player stopped it/);
  assert.equal(order.status, "cancelled");
  await clock.tickAsync(1000);
  await until(() => !isRunning(parameters.seconds));
});

Deno.test("a spinning plugin ends with its host, even one that is killed", async () => {
  using home = scratchHome({
    "commands/spin.ts": plugin("progress({ message: String(Deno.pid) }); while (true);"),
  });
  await using ai = await startMcp({ home, port: freePort() });
  let pid;
  const call = ai.call("spin", {}, { onprogress: ({ message }) => pid = Number(message) });
  await until(() => pid);
  Deno.kill(ai.pid, "SIGKILL");
  await assert.rejects(call);
  // Sooner than the sandbox would notice the loop by itself.
  await until(() => !isRunning(pid), { seconds: 4 });
});

Deno.test("a plugin that calls itself meets a limit", async () => {
  await using bridge = await startWithPlugins({
    "deep.ts": plugin('await call("deep");'),
    "wide.ts": plugin('await Promise.all([call("wide"), call("wide")]);'),
  });
  assert.match(await bridge.fails("limit", "deep"), /nest over 16 deep/);
  assert.match(await bridge.fails("limit", "wide"), /64 calls at once/);
});

Deno.test("marking loops, to name their lines, leaves their meaning alone", async () => {
  const body = `const seen = [], methods = { while(n) { return n; }, for: (n) => n };
    for (let i = (() => { let a = 0; return a; })(), t = \`\${i};\`; i < 2; i++) seen.push(t + i);
    for (;;) break;
    for (const [a] of [(() => { ; return [7]; })()]) { seen.push(a); }
    for await (const a of [8]) seen.push(a);
    let n = 0;
    do n++; while (n < 3);
    while (n--, n > 1) seen.push(n);
    return [seen, methods.while(1), methods?.for(2), "while (true)", /for (;;)/.source];`;
  await using bridge = await startWithPlugins({ "loops.ts": plugin(body) });
  const expected = [["0;0", "0;1", 7, 8, 2], 1, 2, "while (true)", "for (;;)"];
  assert.deepEqual(await bridge.value("loops"), expected);
});
