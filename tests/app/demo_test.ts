import assert from "node:assert/strict";
import { scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";

Deno.test("tagalong demo ends with a rule healing, and leaves the player's home folder alone", async () => {
  using home = scratchHome();
  const { code, stdout, stderr } = await tagalong(["demo"], { home, port: 1 });
  assert.equal(code, 0, stderr);
  assert.match(stdout, /create_ai_player[^]*move_to[^]*set_contingency[^]*bandaged/);
  assert.deepEqual([...Deno.readDirSync(home.path)], []);
});
