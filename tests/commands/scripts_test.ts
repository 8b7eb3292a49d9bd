import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { plugin, startWithPlugins } from "../support/plugins.ts";
import { addPuppet } from "../support/puppet.ts";
import { fakeClock, until } from "../support/time.ts";
import { PICTURE } from "../support/pictures.ts";

Deno.test("a script does many steps in one call, and returns its value and a trace", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const code = `const log: number[] = [];
    for (let x = 0; x < args.n; x++) log.push(await call("move_to", { x, y: 0 }));
    await game.order("use_item", { item: "rock" }).catch(() => {});
    globalThis.left = "behind";
    return [log, (await game.state()).health];`;
  const result = bridge.value("run_script", { code, args: { n: 3 } });
  for (let i = 0; i < 3; i++) (await puppet.next()).finish(i);
  (await puppet.next()).refuse("inedible");
  assert.deepEqual(await result, {
    value: [[0, 1, 2], 100],
    steps: [
      "move_to ×3",
      'use_item {"item":"rock"} failed: The game refused use_item: "inedible"',
      "state",
    ],
  });
  const next = await bridge.value("run_script", { code: "return typeof left" });
  assert.equal(next.value, "undefined");

  const picture = bridge.call("run_script", { code: 'return await call("screenshot")' });
  const image = { mime_type: "image/png", data: PICTURE };
  (await puppet.next()).finish({ image });
  assert.deepEqual((await picture).image, image);
});

Deno.test("a script may come in a fence, and nothing that it logs or returns is lost", async () => {
  await using bridge = startBridge();
  const code =
    '```ts\nlog("a", { b: 1 });\nreturn [new Map([["c", new Set([2])]]), Error("d")];\n```\n';
  const { text } = await bridge.call("run_script", { code });
  assert.equal(text, '{"value":[{"c":[2]},"d"],"steps":[]}\nLog:\na { b: 1 }');
});

Deno.test("a long log keeps its end, and counts the rest", async () => {
  await using bridge = startBridge();
  const code = "for (let i = 1; i <= 230; i++) log(i);";
  const { text } = await bridge.call("run_script", { code });
  assert.match(text, /Log:\n… 30 earlier lines are left out\n31\n[^]*\n230$/);
});

Deno.test("a script's failure keeps its code, and names the line and the steps", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  const fails = (code, text) => bridge.fails(code, "run_script", { code: text });
  assert.match(await fails("failed", "\nlet = = 1"), /^Script line 2: Expression expected/);
  assert.match(
    await fails("unsupported", 'await game.state();\n\nawait game.order("fly");'),
    /^Script line 3: puppet cannot do "fly".*\nSteps: state; fly failed/,
  );
  assert.match(await fails("failed", 'assert(1 > 2, "maths")'), /line 1: Assertion failed: maths/);
  assert.match(await fails("failed", "await sleep(1)"), /sleep is not defined. A script has args/);
  assert.match(await fails("failed", "return [game.state()]"), /Is an await missing/);
  assert.match(await fails("forbidden", 'Deno.env.get("PATH")'), /Requires env access/);
  assert.match(
    await fails("forbidden", 'await call("run_script", { code: "1" })'),
    /cannot control/,
  );
});

Deno.test("a script is bounded in steps and time, and leaves no order behind", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const batch = (n) => `await Promise.all(Array.from({ length: ${n} }, () => game.state()));`;
  const endless = `while (true) { ${batch(50)} await game.can("say"); }`;
  const message = await bridge.fails("limit", "run_script", { code: endless });
  assert.match(message, /may take 10000 steps.*\nSteps: state ×50; can; state ×50; … \d+ more/);
  const wide = 'await Promise.all(Array.from({ length: 65 }, () => game.order("look")))';
  assert.match(await bridge.fails("limit", "run_script", { code: wide }), /64 steps open/);
  assert.match(
    (await bridge.call("run_script", { code: 'game.order("wait")' })).text,
    /awaited wait/,
  );
  await until(() => !puppet.game.queue.orders.length);

  using clock = fakeClock();
  const late = bridge.fails("timeout", "run_script", {
    code: 'await call("say", { message: "a" })',
    timeout: 9,
  });
  const { order } = await until(() => puppet.sent.find(({ name }) => name === "say"));
  await clock.tickAsync(9000);
  assert.match(await late, /ran for over 9 s/);
  await until(() => order.status === "cancelled");
});

Deno.test("a read-only caller's script reads, and can be cancelled", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const reader = bridge.connect({ readOnly: true });
  const { value } = await reader.value("run_script", {
    code: "return (await game.state()).health",
  });
  assert.equal(value, 100);
  await reader.fails("forbidden", "run_script", { code: 'await game.order("wait")' });
  await reader.fails("forbidden", "save_command", { name: "a", description: "a" });
  const cancel = new AbortController();
  const reply = reader.call("run_script", { code: 'await game.order("look")' }, {
    signal: cancel.signal,
  });
  await puppet.next();
  cancel.abort();
  assert.equal((await reply).error.code, "cancelled");
});

Deno.test("the last script becomes a command, which only save_command's own file can lose", async () => {
  await using bridge = await startWithPlugins({ "saved/mine.ts": plugin("") });
  addPuppet(bridge.core);
  const description = 'Says "*/ `${x}`\n</script>.';
  const draft = { name: "double", description, input: { n: "number", note: "string?" } };
  assert.match(await bridge.fails("bad_arguments", "save_command", draft), /give its code/);
  await bridge.value("run_script", { code: "return `${args.n * 2}\n!` // end", args: { n: 1 } });
  assert.match(await bridge.value("save_command", draft), /commands\/saved\/double.ts/);
  assert.equal(await bridge.value("double", { n: "4" }), "8\n!");
  assert.equal(bridge.core.commands.get("double").description, description);

  await bridge.value("save_command", { ...draft, code: "return 2" });
  await bridge.fails("bad_arguments", "save_command", { ...draft, code: "return (" });
  assert.equal(await bridge.value("double", { n: 0 }), 2);

  const file = join(bridge.home.path, "commands/saved/double.ts");
  const edited = Deno.readTextFileSync(file).replace("return 2", "return 3");
  Deno.writeTextFileSync(file, edited);
  for (const name of ["double", "mine", "stop", "look"]) {
    await bridge.fails("forbidden", "save_command", { ...draft, name });
  }
  for (const name of ["../escape", "a/b", "_hidden", "", "con"]) {
    await bridge.fails("bad_arguments", "save_command", { ...draft, name });
  }
  assert.equal(Deno.readTextFileSync(file), edited);
});

Deno.test("save_command does not follow a link out of the folder", async () => {
  await using bridge = startBridge({ files: { "commands/_": "", "elsewhere/_": "" } });
  Deno.symlinkSync(join(bridge.home.path, "elsewhere"), join(bridge.home.path, "commands/saved"));
  const draft = { name: "out", description: "a", code: "1" };
  assert.match(await bridge.fails("forbidden", "save_command", draft), /not a plain folder/);
});
