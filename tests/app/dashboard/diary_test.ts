import assert from "node:assert/strict";
import { lineInWords, tasksInWords } from "../../../app/dashboard/page/companion/diary.ts";
import { capitalized } from "../../../app/dashboard/page/parts/phrases.ts";
import { hear } from "../../../mind/hearing.ts";
import { showTask } from "../../../mind/job.ts";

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
  const task = showTask({ name: "use_item", args: { item: "bread" } });
  const did = (outcome) => lineInWords({ kind: "did", text: `${task} -> ${outcome}` });
  assert.equal(did("done: {hunger=3}"), "Use bread");
  assert.equal(did("[bad_arguments] None left. Usage: x"), "Use bread, which failed. None left.");
  assert.equal(did("broken off, since you began something else"), "Use bread, which was ended.");
  assert.equal(
    tasksInWords(`${task} (3 s), then move_to_player`),
    "Use bread (3 s), then come to you",
  );
});

Deno.test("a path or a key keeps its case at the start of an error", () => {
  for (const text of ["/home/a.jsonc: bad", "mine.jsonc:1:2: bad", "max_health is absent"]) {
    assert.equal(capitalized(text), text);
  }
});
