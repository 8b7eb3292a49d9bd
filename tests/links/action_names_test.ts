import * as fc from "fast-check";
import assert from "node:assert/strict";
import { actionNames } from "../../links/action_names.ts";

Deno.test("familiar names stay familiar", () => {
  const names = actionNames(["rimworld/pause_game", "scene.get_tree", "3d/spin", "a_b", "a/b"]);
  assert.deepEqual([...names.values()].slice(0, 4), [
    "rimworld_pause_game",
    "scene_get_tree",
    "tool_3d_spin",
    "a_b",
  ]);
});

Deno.test("names are valid, distinct and the same in any order", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aA_/.9é", "x".repeat(30)), maxLength: 4 });
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 40, size: "max" }), (originals) => {
      const names = actionNames(originals, ["a"]);
      assert.equal(new Set(["a", ...names.values()]).size, originals.length + 1);
      for (const it of names.values()) assert.match(it, /^[a-z][a-z0-9_]{0,45}$/);
      assert.deepEqual(actionNames(originals.toReversed(), ["a"]), names);
    }),
    { seed: 7 },
  );
});
