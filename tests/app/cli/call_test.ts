import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { plugin } from "../../support/plugins.ts";
import { spawnTagalong, tagalong } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";
import { until } from "../../support/time.ts";

Deno.test("call takes JSON, pairs or standard input, and prints the result", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  for (const words of [['{"x": 1, "y": -2,}'], ["x=1", "Y=-2"], ["-"]]) {
    const child = spawnTagalong(["call", "move_to", ...words], bridge);
    await new Response('\ufeff{"x": 1,\r\n"y": -2}\r\n').body.pipeTo(child.stdin);
    const order = await puppet.next();
    assert.deepEqual(order.parameters, { x: 1, y: -2 });
    order.finish({ at: "100%d" });
    const { code, stdout } = await child.output();
    assert.deepEqual([code, JSON.parse(new TextDecoder().decode(stdout))], [0, { at: "100%d" }]);
  }
});

Deno.test("call tells failures apart by exit code, and by code with --json", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  bridge.home.write("mine.ts", plugin(""));
  const cases = [
    [[join(bridge.home.path, "mine.ts")], 2, "bad_arguments", /is a plugin, not a script/],
    [["move_to", "{x:1,y:2}"], 2, "bad_arguments", /shell removes quotes/],
    [["missing.ts"], 2, "bad_file", /no script file missing.ts/],
    [["look", "--game", "other"], 3, "no_game", /"other" is not connected/],
    [["say", "message=hi", "--read-only"], 4, "forbidden", /permission "act"/],
  ];
  await Promise.all(cases.map(async ([words, exit, code, message]) => {
    const result = await tagalong(["call", ...words, "--json"], bridge);
    const { ok, error } = JSON.parse(result.stdout);
    assert.deepEqual([result.code, ok, error.code], [exit, false, code]);
    assert.match(error.message, message);
  }));
});

Deno.test("Ctrl+C cancels the order", { ignore: Deno.build.os === "windows" }, async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  const child = spawnTagalong(["call", "wait"], bridge);
  await child.stdin.close();
  const { order } = await puppet.next();
  child.kill("SIGINT");
  assert.equal((await child.output()).code, 6);
  await until(() => order.status === "cancelled");
});
