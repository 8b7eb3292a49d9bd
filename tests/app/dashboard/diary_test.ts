import assert from "node:assert/strict";
import { deedInWords, lineInWords } from "../../../app/dashboard/page/companion/diary.ts";
import { capitalized } from "../../../app/dashboard/page/parts/phrases.ts";
import { hear } from "../../../mind/hearing.ts";
import { toDeed } from "../../../mind/job.ts";

Deno.test("what the mind notices is told in a player's words", () => {
  const told = (type, data = {}) => lineInWords(hear({ type, data }));
  assert.equal(
    told("rule_failed", { rule: "big", error: 'there is no "bread".' }),
    'The rule “big” failed. There is no "bread".',
  );
  assert.equal(
    told("order_ended", { order: "o28-jla5", code: "failed", why: "No way there." }),
    "An order ended. No way there.",
  );
  assert.equal(told("interrupt", { reason: "died" }), "It died");
  assert.equal(told("storm_began", { wind_speed: 3 }), "Storm began (wind speed: 3)");
});

Deno.test("so is what it does", () => {
  const task = { name: "use_item", args: { item: "bread" } };
  const did = (error) => lineInWords({ kind: "did", deed: toDeed({ task, error }) });
  assert.equal(did(), "Use bread");
  assert.equal(
    did({ code: "failed", message: "None left." }),
    "Use bread, which failed. None left.",
  );
  assert.equal(did({ code: "cancelled", message: "" }), "Use bread, which was ended.");
  assert.equal(deedInWords({ ...toDeed({ task }), note: "50%" }), "Use bread: 50%");
});

Deno.test("a path or a key keeps its case at the start of an error", () => {
  for (const text of ["/home/a.jsonc: bad", "mine.jsonc:1:2: bad", "max_health is absent"]) {
    assert.equal(capitalized(text), text);
  }
});
