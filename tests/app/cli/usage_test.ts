import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { tagalong } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";

Deno.test("a wrong command line gets that subcommand's help, and exit code 2", async () => {
  await using bridge = startBridge();
  for (const args of [["doctor", "--fast"], ["doctor", "now"], ["call", "status", "--game"]]) {
    const { code, stderr } = await tagalong(args, bridge);
    assert.equal(code, 2);
    assert.match(stderr, new RegExp(`\n\ntagalong ${args[0]}\\b`));
  }
  assert.match((await tagalong(["call", "x", "-h"], bridge)).stdout, /^tagalong call NAME/);
});

Deno.test("no word of a command line is taken for a number", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { name: "007" });
  addPuppet(bridge.core, { name: "7" });
  const outcome = tagalong(["call", "--json", "say", "message=1e3", "--game", "007"], bridge);
  const order = await puppet.next();
  order.finish();
  assert.deepEqual([order.parameters, (await outcome).code], [{ message: "1e3" }, 0]);
});

Deno.test("a script file that is not UTF-8 is refused with the cause", async () => {
  await using bridge = startBridge();
  const path = join(bridge.home.path, "menu.ts");
  Deno.writeFileSync(path, Buffer.from('return "café";', "latin1"));
  const { code, stderr } = await tagalong(["call", path], bridge);
  assert.equal(code, 2);
  assert.match(stderr, /menu.ts is not UTF-8 text/);
});
