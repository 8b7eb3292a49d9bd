import * as fc from "fast-check";
import assert from "node:assert/strict";
import { localPath } from "../../../links/unity_info/pictures.ts";
import { parseMembers, parseStruct } from "../../../links/unity_info/values.ts";

const SEEDED = { seed: 7, numRuns: 500 };

Deno.test("any printed vector reads back, with either decimal mark", () => {
  const part = fc.integer({ min: -1e8, max: 1e8 }).map((it) => it / 100);
  const vector = fc.array(part, { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(vector, fc.constantFrom(".", ","), (parts, mark) => {
      const text = `(${parts.map((it) => it.toFixed(2).replace(".", mark)).join(", ")})`;
      assert.deepEqual(
        parseStruct(text),
        Object.fromEntries(parts.map((it, i) => ["xyzw"[i], it])),
      );
    }),
    SEEDED,
  );
});

Deno.test("colours, rectangles and bounds are numbers too", () => {
  assert.deepEqual(parseStruct("RGBA(1.000, 0.500, 0.000, 1.000)"), { r: 1, g: 0.5, b: 0, a: 1 });
  assert.deepEqual(
    parseStruct("(x:-1.00, y:0.00, width:20.00, height:1E+07)"),
    { x: -1, y: 0, width: 20, height: 1e7 },
  );
  assert.deepEqual(
    parseStruct("Center: (0.0, 1.0, 2.0), Extents: (0.5, 0.5, 0.5)"),
    { center: { x: 0, y: 1, z: 2 }, extents: { x: 0.5, y: 0.5, z: 0.5 } },
  );
});

Deno.test("near misses stay text, or become finite numbers", () => {
  const unit = fc.constantFrom("(", ")", ", ", ",", "1", "-", ".", "RGBA", "NaN", "x:");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 12 }), (inside) => {
      const value = parseStruct(`(${inside})`);
      assert.ok(value === `(${inside})` || Object.values(value).every(Number.isFinite));
    }),
    SEEDED,
  );
});

Deno.test("names, paths and texts are never touched, whatever the result's shape", () => {
  const node = { name: "(1, 2)", path: "(1, 2)", fields: { tile: ["(1, 2)"], m_Text: "(1, 2)" } };
  parseMembers({ roots: [{ children: [node] }] });
  assert.deepEqual(node, {
    name: "(1, 2)",
    path: "(1, 2)",
    fields: { tile: [{ x: 1, y: 2 }], m_Text: "(1, 2)" },
  });
  fc.assert(
    fc.property(fc.json(), (json) => {
      const result = { fields: JSON.parse(json) };
      parseMembers(result);
      assert.deepEqual(result.fields, JSON.parse(json));
    }),
    SEEDED,
  );
});

Deno.test("a Windows game's paths are found from outside Wine and from inside WSL", () => {
  assert.equal(localPath("Z:/home/me/a.png", "linux"), "/home/me/a.png");
  assert.equal(localPath("D:/Games/a.png", "linux"), "/mnt/d/Games/a.png");
  assert.equal(localPath("D:/Games/a.png", "windows"), "D:/Games/a.png");
});
