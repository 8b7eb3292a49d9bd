import * as fc from "fast-check";
import assert from "node:assert/strict";
import { strictSchema } from "../../lib/strict_schema.ts";

Deno.test("a plain schema stays as it is", () => {
  const schema = {
    type: "object",
    properties: {
      x: { type: "integer", description: "Column", default: 1, minimum: 0 },
      type: { type: "array", items: { type: "string", enum: ["a"] } },
    },
    required: ["x"],
    additionalProperties: false,
  };
  assert.deepEqual(strictSchema(schema), schema);
});

Deno.test("references are inlined, and choices at the root become optional members", () => {
  const schema = strictSchema({
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: { id: { type: "string", nullable: true } },
    allOf: [{ properties: { id: { $ref: "#/$defs/id" } }, required: ["id", "ghost"] }],
    oneOf: [{ properties: { a: { const: 1 } }, required: ["a"] }, { properties: { b: true } }],
  });
  assert.deepEqual(schema, {
    type: "object",
    properties: { a: { description: "One of: 1" }, b: {}, id: { type: "string" } },
    required: ["id"],
  });
});

Deno.test("a schema that refers to itself stays small", () => {
  const properties = Object.fromEntries([..."abcdefgh"].map((key) => [key, { $ref: "#" }]));
  assert.ok(JSON.stringify(strictSchema({ type: "object", properties })).length < 10_000);
});

Deno.test("whatever comes in, the root is an object and every list has typed items", () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.record({
        type: fc.constantFrom("array", "object", "any", ["array", "null"], 3),
        items: fc.oneof(tie("schema"), fc.array(tie("schema"), { maxLength: 2 })),
        properties: fc.record({ a: tie("schema") }),
        anyOf: fc.array(tie("schema"), { maxLength: 2 }),
        allOf: fc.array(tie("schema"), { maxLength: 2 }),
        $ref: fc.constantFrom("#", "#/properties/a", "elsewhere"),
      }, { requiredKeys: [] }),
    ),
  }));
  function check({ type, items, properties = {}, anyOf = [], ...rest }) {
    if ([type].flat().includes("array")) assert.ok(items.type ?? items.anyOf);
    assert.ok(!("$ref" in rest) && !("allOf" in rest) && type !== "any");
    [items ?? [], Object.values(properties), anyOf].flat().forEach(check);
  }
  fc.assert(
    fc.property(schema, (given) => {
      const strict = strictSchema(given);
      assert.ok(strict.type === "object" && !strict.anyOf);
      check(strict);
    }),
    { seed: 7 },
  );
});
