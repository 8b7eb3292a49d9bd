import * as fc from "fast-check";
import assert from "node:assert/strict";
import { jsonStart } from "../../lib/json_start.ts";

Deno.test("the start of a value's JSON is right, and ends early only past the length", () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.nat(60), (value, length) => {
      const [whole, start] = [JSON.stringify(value), jsonStart(value, length)];
      assert.equal(start.slice(0, length), whole.slice(0, length));
      assert.ok(start === whole || start.length > length);
    }),
    { seed: 7, numRuns: 1000 },
  );
});
