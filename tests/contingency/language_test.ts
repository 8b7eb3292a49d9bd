import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Expression } from "../../contingency/language/compile.ts";
import { valuesSeen } from "../../contingency/language/inspect.ts";
import { LanguageError, MAX_DEPTH, MAX_LENGTH } from "../../contingency/language/parse.ts";
import { Template } from "../../contingency/language/template.ts";

const at = (x, y) => ({ x, y });
const state = {
  health: 20,
  max_health: 80,
  alive: true,
  target: null,
  notes: "Poisoned badly",
  effects: ["wet"],
  "odd-name": 1,
  position: at(1, 2),
  human: { health: 90, max_health: 100, "left arm": 3 },
  inventory: [
    { item: "bandage", count: 2 },
    { item: "default:apple", count: 1 },
    { item: "bandage", count: 3 },
    { item: "rope", count: 0 },
  ],
  entities: [
    { type: "enemy", distance: 9, position: at(10, 2), health: 5, max_health: 10 },
    { type: "enemy", distance: 3, position: at(4, 2), health: 1, max_health: 10 },
    { type: "item", item: "rope", distance: 2, position: at(3, 2) },
    { type: "hazard", distance: 6 },
  ],
};
const evaluate = (text, scope = { state }) => new Expression(text).evaluate(scope);
const SEEDED = { seed: 3, numRuns: 2000 };

Deno.test("conditions mean what they say", () => {
  const truths = [
    "health<21",
    "health < 30% && health >= 25 % and 30% > health",
    "human.health == 90% AND nearest('enemy').health < 20%",
    "health = 20 and health === 20 and health != 21 and health !== 21",
    "health + 2 * 5 == 30 and (health + 2) * 5 == 110 and -health / 4 == -5 and 8 - 2 - 1 == 5",
    "not health > 50",
    "not health > 50 and alive",
    "not alive or not not alive",
    "!(health > 50) || false",
    "false and false or True",
    "notes != 'x' and human['left arm'] == 3 and entities[1].distance == 3",
    "entities.length == 4 and count(effects) == 1 and target == null and not target",
    'has("Bandage") and has(\'apple\') and not has("rope") and not has("sword")',
    "count('bandage') == 5 and count('enemy') == 2 and count('enemy', 5) == 1",
    "count('hazard') == 1 and count('rope') == 0 and count('rope', 2) == 1",
    "nearest('enemy').position.x == 4 and nearest().item == 'rope' and NEAREST('rope')",
    "nearest('ghost').distance > 1e300 and not nearest('ghost')",
    "distance(4, 6) == 5 and abs(-2) == min(2, 3) and max(2, 3) == round(2.6)",
    "contains(notes, 'poison') and contains(effects, 'wet') and not contains(effects, 'we')",
    "contains(inventory, 'Bandage') and contains(inventory, 'apple') and contains(effects, 'WET')",
    "not contains(inventory, 'rope') and contains(entities, 'hazard')",
    "\r\n health\u00a0\t<\n21 ",
  ];
  for (const text of truths) {
    assert.equal(evaluate(text), true, text);
    assert.equal(evaluate(`not (${text})`), false, text);
  }
});

Deno.test("an absent value is unknown, and so is whatever depends on it", () => {
  const unknowns = [
    "hunger > 5",
    "not hunger > 5",
    "hunger != 5",
    "hunger > 5 or false",
    "hunger > 5 and true",
    "position.z == 0",
    "position.x < 30%",
    "nearest('ghost').position.x > 0",
    "health / 0 > 1",
    "notes > 3",
    "notes == 3",
    "notes",
    "distance(1, 2, 3) > 0",
  ];
  for (const text of unknowns) assert.equal(evaluate(text), undefined, text);
  assert.equal(evaluate("hunger > 5 or alive"), true);
  assert.equal(evaluate("hunger > 5 and not alive"), false);
  for (const text of ["has('a')", "not has('a')", "count('a') < 1", "nearest('a').distance > 1"]) {
    assert.equal(evaluate(text, { state: {} }), undefined, text);
  }
  const unplaced = { entities: [{ type: "enemy", distance: 9 }, { type: "enemy" }] };
  assert.equal(evaluate("nearest('enemy').distance > 5", { state: unplaced }), undefined);
});

Deno.test("an event is there only at the moment it arrives", () => {
  const hears = (text, type, data) => evaluate(text, { state, event: { type, data } });
  assert.equal(hears("chat('come here')", "chat", { text: "Come here!" }), true);
  assert.equal(hears("chat('come')", "chat", { text: "welcome" }), false);
  const lines = [
    ["да", "Да, иди", true],
    ["да", "когда", false],
    ["caf", "café", false],
    ["café", "CAFE\u0301!", true],
    ["过来", "快过来吧", true],
    ["come", "快come吧", true],
    ["come here", "welcome here, come  here", true],
  ];
  for (const [words, text, heard] of lines) {
    assert.equal(hears(`chat('${words}')`, "chat", { text }), heard, text);
  }
  assert.equal(hears("chat('(.*')", "chat", { text: "a" }), false);
  assert.equal(hears("chat('hi').from == 'Sam'", "chat", { text: "hi", from: "Sam" }), true);
  assert.equal(hears("interrupt('oxygen_low')", "interrupt", { reason: "oxygen_low" }), true);
  assert.equal(hears("interrupt('oxygen_low')", "interrupt", { reason: "other" }), false);
  assert.equal(hears("event('boom').size > 2", "boom", { size: 3 }), true);
  assert.equal(evaluate("chat() or interrupt() or event('boom')"), false);
  assert.equal(evaluate("event('chat').from != 'Sam'"), undefined);
});

Deno.test("a faulty condition is refused with its place", () => {
  const faults = {
    "": /nothing to read at character 1/,
    "health <": /expected expression after < at character 9/,
    "health < 3 annd alive": /unexpected "annd alive" at character 12/,
    "health < 3 and": /unexpected "and" at character 12/,
    "health < 3,5": /unexpected "5" at character 12/,
    "(health < 3": /unclosed \( at character 12/,
    "alive and hass('a')": /unknown function "hass" at character 11. Did you mean "has"/,
    "has(bandage)": /Write it like has\('bandage'\)/,
    "has()": /wrong arguments for has/,
    "has(3)": /"3" is a number, but text is needed at character 5/,
    "nearest('enemey').distance < 3": /unknown type "enemey" at character 9. Did you mean "enemy"/,
    "count('Enemies', 5) > 1": /Did you mean "enemy"/,
    "event(notes.x)": /wrong arguments for event/,
    "health": /"health" is a number, but true or false is needed/,
    "alive and count('a')": /is a number, but true or false is needed at character 11/,
    "health < '30'": /is text, but a number is needed/,
    "health == '30'": /a number never equals text/,
    "1 < health < 3": /"1 < health" is true or false, but a number is needed/,
    "!health < 3": /is a number, but true or false/,
    "health + 1 < 30%": /no maximum at character 14/,
    "health < 30% + 1": /percentage with no value/,
    "not not": /unexpected "not"/,
    "nOt alive": /unexpected "alive"/,
    "alive not alive": /unexpected "not"/,
    "alive & alive": /unexpected "&" at character 7/,
    "entities[health].x": /only a number or quoted text/,
    "alive ? 1 : 2": /unexpected/,
    "this.x": /unexpected "this.x"/,
    "notes.includes('a')": /unknown function "notes.includes/,
  };
  for (const [text, message] of Object.entries(faults)) {
    assert.throws(() => new Expression(text), message, text);
  }
});

Deno.test("length and depth have limits", () => {
  const nested = (depth) => `${"(".repeat(depth - 1)}alive${")".repeat(depth - 1)}`;
  assert.equal(evaluate(nested(MAX_DEPTH)), true);
  assert.throws(() => evaluate(nested(MAX_DEPTH + 1)), /nested more than 32 deep/);
  assert.throws(() => evaluate(`${"!".repeat(900)}alive`), /nested more than 32 deep/);
  assert.equal(evaluate(`${"1+".repeat(497)}1 > 2 `), true);
  assert.equal(evaluate(`${"not ".repeat(248)}alive`), true);
  assert.equal(evaluate(`a${".a".repeat(499)}`), undefined);
  assert.throws(() => evaluate("alive".padEnd(MAX_LENGTH + 1)), /longer than 1000/);
});

Deno.test("no path or function reaches a prototype", () => {
  const owners = ["", "human.", "entities.", "notes.", "nearest('enemy').", "nearest('ghost')."];
  for (const member of ["constructor", "__proto__", "toString", "hasOwnProperty"]) {
    for (const owner of owners) {
      assert.equal(new Expression(owner + member, "any").evaluate({ state }), undefined);
    }
    assert.equal(evaluate(`has('${member}') or nearest('${member}')`), false);
    assert.throws(() => evaluate(`${member}('x')`), /unknown function/);
  }
  const filled = new Template(JSON.parse('{"__proto__": {"a": "{{health}}"}}')).fill({ state });
  assert.equal(filled.a, undefined);
});

Deno.test("a name that only resembles a type of entity is taken as it is", () => {
  for (const name of ["Enemy", "enemy2", "stem", "feature", "creeper"]) {
    const condition = new Expression(`count('${name}', 5) == 1`);
    assert.ok(condition.evaluate({ state: { entities: [{ name, distance: 1 }] } }), name);
  }
});

Deno.test("any text is compiled or refused, and any state gives true, false or unknown", () => {
  const words = "( ) ( ) [ ] . , % ' \" ! ? : - + * / < >= == = and or not && 0 30% 1.5 1e999 " +
    "'enemy' 'chat' null true this health entities inventory position __proto__ constructor " +
    "has( count( nearest( event( chat( distance( contains( abs( .distance [0] é \\ ;";
  const token = fc.constantFrom(...words.split(" "), " ");
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(token, { maxLength: 7 }).map((it) => it.join(" ")),
    fc.array(token, { maxLength: 30 }).map((it) => it.join("")),
    fc.tuple(fc.nat(60), fc.nat(4), token).map(([from, length, insert]) => {
      const text = "not has('a') or count('enemy', 3) > 1 and nearest('a').health < 5%";
      return text.slice(0, from) + insert + text.slice(from + length);
    }),
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant(state.entities));
  const states = fc.record({ health: value, entities: value, inventory: value, position: value });
  let compiled = 0;
  const holds = fc.property(texts, states, (text, state) => {
    let condition;
    try {
      condition = new Expression(text);
    } catch (error) {
      assert.ok(error instanceof LanguageError, error.stack);
      return assert.ok(error.offset >= 0 && error.offset <= text.length + 1, error.message);
    }
    compiled++;
    assert.ok([true, false, undefined].includes(condition.evaluate({ state })));
    JSON.stringify(valuesSeen([condition], { state }));
  });
  fc.assert(holds, { ...SEEDED, numRuns: 5000 });
  assert.ok(compiled > 100, `only ${compiled} compiled`);
});

Deno.test("precedence and three-valued logic agree with a model", () => {
  // With false as 0, unknown as 1 and true as 2, `and` is the minimum and `or` the maximum.
  const leaf = fc.constantFrom(["health > 99", 0], ["hunger > 1", 1], ["health * 2 - 1 < 40", 2]);
  const negated = (term) =>
    fc.tuple(fc.nat(2), term).map(([n, [text, v]]) => ["not ".repeat(n) + text, n % 2 ? 2 - v : v]);
  const joined = (term, word, pick) =>
    fc.array(term, { minLength: 1, maxLength: 2 })
      .map((all) => [all.map(([text]) => text).join(word), pick(...all.map(([, v]) => v))]);
  const formula = (term) => joined(joined(negated(term), " and ", Math.min), " or ", Math.max);
  const grouped = formula(leaf).map(([text, value]) => [`(${text})`, value]);
  fc.assert(
    fc.property(formula(fc.oneof(leaf, grouped)), ([text, value]) => {
      assert.equal(evaluate(text), [false, undefined, true][value]);
    }),
    SEEDED,
  );
});

Deno.test("parameters take values from state, keeping their types", () => {
  const fill = (parameters) => new Template(parameters).fill({ state });
  assert.deepEqual(fill("{{nearest('item').position}}"), at(3, 2));
  assert.deepEqual(
    fill({ x: "{{ position.x + 1 }}", list: ["{{health / 3}} of {{max_health}}", "{{'{{'}}", 1] }),
    { x: 2, list: ["6.67 of 80", "{{", 1] },
  );
  assert.deepEqual(fill({ code: "say({{notes}})" }), { code: "say({{notes}})" });
  assert.equal(fill({ x: "{{hunger}}" }), undefined);
  assert.equal(fill({ x: "{{nearest('ghost').distance}}" }), undefined);
  assert.throws(() => fill({ a: ["{{health"] }), /a\[0\]: no "}}" closes/);
});
