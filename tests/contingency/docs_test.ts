import { Validator } from "@cfworker/json-schema";
import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { STATUSES } from "../../contingency/explain.ts";
import { Expression } from "../../contingency/language/compile.ts";
import { FUNCTIONS } from "../../contingency/language/functions.ts";
import { RULE } from "../../contingency/schema.ts";
import { editorSchema } from "../../contingency/starter.ts";
import STARTER from "../../contingency/starter.jsonc" with { type: "text" };
import PAGE from "../../docs/rules.md" with { type: "text" };
import { ACTIONS } from "../support/puppet.ts";
import { playing, STATE } from "../support/rules.ts";

const EXAMPLES = [...PAGE.matchAll(/```jsonc\n(.*?)```/gs)].map(([, text]) => text);

/** The code in the first column of the tables under a heading. */
function column(heading) {
  const section = PAGE.split(`\n## ${heading}\n`)[1].split("\n## ")[0];
  return [...section.matchAll(/^\| `(.+?)` +\|/gm)].map(([, code]) => code);
}

const entity = (type, distance) => [{ type, distance, position: { x: distance, y: 0 } }];
const say = (message) => ["say", { message }];

/** For each rule on the page: what happens, and the orders that follow. */
const SCENES = {
  heal: [(play) => play.set({ health: 29 }), ["use_item", { item: "bandage" }]],
  flee: [(play) => play.set({ entities: entity("enemy", 3) }), ["move_to", { x: 3, y: 0 }]],
  fetch: [
    (play) => play.set({ entities: entity("item", 7) }).then(() => play.end()),
    ["move_to", { x: 7, y: 0 }],
    ["pick_up_item", {}],
  ],
  report: [
    (play) => play.emit("chat", { from: "Sam", text: "How are you?" }),
    say("Health 100 of 100, Sam."),
  ],
  lost: [
    (play) => play.set({ human: { distance: 31 } }).then(() => play.pass(10)),
    say("Wait for me!"),
  ],
};

Deno.test("each rule on the page does what it says", async () => {
  const actions = [...ACTIONS, { name: "pick_up_item", description: "", schema: {} }];
  for (const text of EXAMPLES) {
    for (const { name, in_game } of parse(text).rules) {
      await using play = await playing({ files: { "rules/a.jsonc": text }, puppet: { actions } });
      if (in_game) {
        assert.match((await play.explain(name)).why, /puppet has no rule runner/);
        continue;
      }
      const [happen, ...orders] = SCENES[name];
      await happen(play);
      assert.deepEqual(play.sent.map((it) => [it.name, it.parameters]), orders, name);
    }
  }
});

Deno.test("each condition on the page holds in the scene that it describes", () => {
  const human = { position: { x: 0, y: 4 } };
  const state = { ...STATE, health: 9, oxygen: 9, hunger: 0, human, entities: entity("enemy", 3) };
  const events = [
    { type: "chat", data: { from: "Sam", text: "come here" } },
    { type: "interrupt", data: { reason: "oxygen_low" } },
  ];
  for (const text of column("Conditions")) {
    assert.ok(events.some((event) => new Expression(text).evaluate({ state, event })), text);
  }
});

Deno.test("the page lists every key, function and status", () => {
  assert.deepEqual(column("Keys"), Object.keys(RULE.shape));
  assert.deepEqual(column("How rules behave"), STATUSES);
  for (const name of Object.keys(FUNCTIONS)) assert.ok(column("Conditions").join().includes(name));
});

Deno.test("the schema for editors is current (UPDATE=1 rewrites it), and fits the examples", () => {
  const path = new URL("../../docs/rules.schema.json", import.meta.url);
  const current = JSON.stringify(editorSchema(), null, 2);
  if (Deno.env.get("UPDATE")) Deno.writeTextFileSync(path, `${current}\n`);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(path)), JSON.parse(current));
  const validator = new Validator(JSON.parse(current), "7");
  for (const text of [...EXAMPLES, STARTER]) assert.ok(validator.validate(parse(text)).valid);
  assert.ok(!validator.validate({ rules: [{ condition: "true", cooldwon: 1 }] }).valid);
});
