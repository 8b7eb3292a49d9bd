import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { join } from "node:path";
import { moveRule } from "../../contingency/file_text.ts";
import { HEAL, playing } from "../support/rules.ts";

const FILE = `// My rules
{
  "Rules": [ // by rank
    // When hurt
    {
      "name": "heal",
      "Condition": "health < 30%", // not too early
      "action": "wait"
    }, // tested
    /* When bored, sing */
    { "name": "sing", "condition": "false", "action": "wait" } // last
  ]
}
`.replaceAll("\n", "\r\n");

async function editing(options) {
  const play = await playing({ files: { "rules/a.jsonc": FILE }, ...options });
  const player = play.connect({ player: true });
  const list = async () => (await player.value("list_rules")).rules;
  return Object.assign(play, {
    player,
    order: async () => (await list()).map(({ definition }) => definition.name),
    find: async (name) => (await list()).find(({ definition }) => definition.name === name),
    text: (name = "a.jsonc") => Deno.readTextFileSync(join(play.home.path, "rules", name)),
    edit: async (name, edit) =>
      player.value("edit_rule", { id: (await play.find(name)).id, ...edit }),
  });
}

Deno.test("only the player can run the dashboard's commands", async () => {
  await using play = await editing();
  const calls = {
    list_rules: {},
    check_rule: { rule: {} },
    check_rule_file: { file: "", text: "" },
    edit_rule: {},
    add_starter_rules: {},
  };
  for (const [name, args] of Object.entries(calls)) await play.fails("forbidden", name, args);
});

Deno.test("a rule is checked as it is typed, with live values", async () => {
  await using play = await editing();
  const check = (condition) => play.player.value("check_rule", { rule: { ...HEAL, condition } });
  assert.deepEqual(await check("health > 5"), {
    ok: true,
    game: "puppet",
    holds: true,
    values: { health: 100 },
  });
  const { ok, path, message } = await check("helth > 5");
  assert.deepEqual([ok, path], [false, ["condition"]]);
  assert.match(message, /at character 1. Did you mean "health"/);
});

Deno.test("edits keep a file's comments, spelling and line ends, and take effect at once", async () => {
  await using play = await editing();
  await play.edit("heal", { set: { condition: "health < 50%" } });
  assert.equal(play.text(), FILE.replace("30%", "50%"));
  await play.edit("heal", { set: { enabled: false } });
  assert.equal((await play.find("heal")).status, "off");
  await play.edit("heal", { set: { enabled: null } });
  await play.edit("sing", { place: 0 });
  assert.deepEqual(await play.order(), ["sing", "heal"]);
  assert.match(
    play.text(),
    /by rank\s+\/\* When bored.*\s+.*}, \/\/ last\s+\/\/ When hurt[^]*} \/\/ tested/,
  );
  await play.player.value("edit_rule", {
    file: "a.jsonc",
    set: { ...HEAL, name: "new" },
    place: 1,
  });
  await play.edit("sing", { remove: true });
  assert.deepEqual(await play.order(), ["new", "heal"]);
  assert.deepEqual(play.text().match(/(?<=\/\/ ).*/g), [
    "My rules",
    "by rank",
    "When hurt",
    "not too early",
    "tested",
  ]);
  assert.doesNotMatch(play.text(), /[^\r]\n/);
  await play.player.value("edit_rule", { set: HEAL });
  assert.deepEqual(parse(play.text("mine.jsonc")), { rules: [HEAL] });
});

Deno.test("a faulty or outdated edit changes nothing", async () => {
  await using play = await editing();
  const { id } = await play.find("heal");
  await play.player.fails("bad_file", "edit_rule", { id, set: { condition: "helth < 1" } });
  await play.player.fails("bad_file", "edit_rule", { id, set: { name: "sing" } });
  await play.player.fails("bad_arguments", "edit_rule", { id, set: { cooldown: "soon" } });
  await play.player.fails("bad_arguments", "edit_rule", { file: "../config.jsonc", set: HEAL });
  assert.equal(play.text(), FILE);
  play.home.write("rules/a.jsonc", FILE.replace("30%", "31%"));
  await play.player.fails("bad_arguments", "edit_rule", { id, remove: true });
});

Deno.test("the player can switch, move and remove an agent's rules", async () => {
  const rules = ["a", "b", "c"].map((name) => ({ ...HEAL, name }));
  await using play = await editing({ files: {}, rules });
  await play.edit("c", { place: 0, set: { enabled: false } });
  await play.edit("a", { remove: true });
  assert.deepEqual(await play.order(), ["c", "b"]);
  assert.equal((await play.explain("c")).status, "off");
});

Deno.test("a move loses no rule and no comment, whatever the layout", () => {
  const filler = fc.array(fc.constantFrom(" ", "\n", "/* c, ] */", "// c,\n"), { maxLength: 3 })
    .map((it) => it.join(""));
  const layouts = fc.array(fc.tuple(filler, filler), { minLength: 1, maxLength: 4 });
  const holds = fc.property(layouts, fc.nat(), fc.nat(), fc.boolean(), (gaps, a, b, trailing) => {
    const [from, to] = [a % gaps.length, b % gaps.length];
    const list = gaps.map(([before, after], i) => `${before}${i}${after}`).join(",");
    const text = `{"rules": [${list}${trailing ? "," : ""}]}`;
    const moved = moveRule(text, from, to);
    const errors = [];
    const expected = [...gaps.keys()].toSpliced(from, 1).toSpliced(to, 0, from);
    assert.deepEqual([parse(moved, errors).rules, errors], [expected, []]);
    assert.equal(moved.split("c,").length, text.split("c,").length);
  });
  fc.assert(holds, { seed: 1, numRuns: 1000 });
});
