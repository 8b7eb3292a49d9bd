import * as fc from "fast-check";
import assert from "node:assert/strict";
import { fromCode, toCode } from "../../../app/dashboard/page/rules/clauses.ts";
import { vocabularyOf } from "../../../app/dashboard/vocabulary.ts";
import { Expression } from "../../../contingency/language/compile.ts";

const { clauses } = vocabularyOf();

Deno.test("whatever is chosen is a condition that compiles, and reads back the same", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab'\\\"é)(", " and "), minLength: 1 })
    .map((it) => `x${it}x`);
  const values = { number: fc.nat(99).map(String), item: text, text };
  const chosen = fc.constantFrom(...clauses).chain((clause) =>
    (values[clause.blank] ?? fc.constant("")).map((value) => ({ clause, value }))
  );
  const property = fc.property(fc.array(chosen, { minLength: 1, maxLength: 3 }), (given) => {
    const code = toCode(given);
    assert.deepEqual(fromCode(code, clauses), given);
    if (given.length === 1) new Expression(code);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

Deno.test("a condition that choosing cannot make stays as it is typed", () => {
  for (const code of ["has('a') or has('b')", "health < max_health", "health < 5 and x"]) {
    assert.equal(fromCode(code, clauses), undefined, code);
  }
});
