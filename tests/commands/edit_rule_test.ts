import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { join } from "node:path";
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

const commentsIn = (text) => text.match(/\/[/*] .*/g).sort();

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
    warnings: [],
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
  assert.deepEqual(commentsIn(play.text()), commentsIn(FILE));
  assert.doesNotMatch(play.text(), /[^\r]\n/);
  await play.player.value("edit_rule", { set: HEAL });
  assert.deepEqual(parse(play.text("mine.jsonc")), { rules: [HEAL] });
});

Deno.test("a faulty or outdated edit changes nothing", async () => {
  await using play = await editing();
  const { id } = await play.find("heal");
  await play.player.fails("bad_file", "edit_rule", { id, set: { condition: "helth < 1" } });
  assert.match(
    await play.player.fails("bad_arguments", "edit_rule", { id, set: { name: "sing" } }),
    /You already have a rule with this name\.$/,
  );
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

const COMMENTED = `\uFEFF{ "rules": [
  // --- Survival ---
  {
    "name": "heal",
    "condition": "health < 30%",
    "enabled": false, // until I have bandages
    // the cheap kind
    "action": "use_item",
    "parameters": {
      "item": "bandage" // or a splint
    },
    "cooldown": 2 // seconds
  },
  // { "name": "old", "condition": "true", "action": "wait" },
  { "name": "sing", "condition": "false", "action": "wait" }
] }`;

Deno.test("no edit loses a comment or the BOM, and a heading stays on top", async () => {
  await using play = await editing({ files: { "rules/a.jsonc": COMMENTED } });
  const edits = [
    ["heal", { set: { enabled: null } }],
    ["heal", { set: { parameters: { item: "splint" } } }],
    ["heal", { set: { cooldown: null } }],
    ["sing", { place: 0 }],
    ["heal", { remove: true }],
    ["sing", { remove: true }],
  ];
  for (const [name, edit] of edits) {
    await play.edit(name, edit);
    assert.deepEqual(commentsIn(play.text()), commentsIn(COMMENTED));
    assert.match(play.text(), /^\uFEFF{ "rules": \[\n {2}\/\/ --- Survival/);
  }
});

Deno.test("a removal can be undone, in a file or among an agent's rules", async () => {
  await using play = await editing({ rules: ["a", "b"].map((name) => ({ ...HEAL, name })) });
  for (const name of ["heal", "a"]) {
    const { undo } = await play.edit(name, { remove: true });
    assert.equal((await play.player.value("edit_rule", undo)).name, name);
    await play.player.fails("bad_arguments", "edit_rule", undo);
  }
  assert.equal(play.text(), FILE);
  const { undo } = await play.edit("heal", { remove: true });
  await play.edit("sing", { set: { cooldown: 9 } });
  await play.player.value("edit_rule", undo);
  assert.deepEqual(await play.order(), ["heal", "sing", "a", "b"]);
  assert.equal((await play.find("sing")).definition.cooldown, 9);
});

Deno.test("a draft can be saved after a text editor changed or removed its rule", async () => {
  await using play = await editing();
  const { id, definition } = await play.find("heal");
  const save = { id, was: { name: "heal", file: "a.jsonc" }, set: { ...definition, for: "5s" } };
  play.home.write("rules/a.jsonc", FILE.replace('"wait"', '"wait", "once": true'));
  await play.player.value("edit_rule", save);
  assert.deepEqual((await play.find("heal")).definition, { ...definition, once: true, for: 5 });
  play.home.write("rules/a.jsonc", "// nothing");
  await play.player.value("edit_rule", save);
  assert.deepEqual(await play.order(), ["heal"]);
});

Deno.test("with a typo elsewhere in the file, a rule that is removed or switched off stops", async () => {
  for (const typo of ['"helth < 1"', '"false", "cooldwn": 1']) {
    for (const edit of [{ remove: true }, { set: { enabled: false } }]) {
      await using play = await editing();
      play.home.write("rules/a.jsonc", FILE.replace('"false"', typo));
      assert.match((await play.edit("heal", edit)).warning, /Did you mean/);
      await play.set({ health: 1 });
      assert.deepEqual(play.sent, []);
      assert.equal((await play.find("sing")).status, "idle");
      play.home.write("rules/a.jsonc", play.text().replace(typo, '"1 > 2"'));
      play.host.services.bridge.rules.reload();
      await play.set({ health: 1 });
      assert.deepEqual(play.sent, [], "nor does it come back when the typo is corrected");
    }
  }
  await using play = await editing();
  play.home.write("rules/a.jsonc", FILE.replace('"sing",', '"sing"'));
  const { id } = await play.find("heal");
  const message = await play.player.fails("bad_file", "edit_rule", { id, remove: true });
  assert.match(message, /^Nothing was changed.*a\.jsonc:11/);
});

Deno.test("times are read as people type them, and errors are in plain words", async () => {
  await using play = await editing();
  const times = { ".5": 0.5, "0,5": 0.5, "5s": 5, " 2 Min": 120, "250 ms": 0.25, "1 hour": 3600 };
  for (const [cooldown, seconds] of Object.entries(times)) {
    await play.edit("heal", { set: { cooldown } });
    assert.equal((await play.find("heal")).definition.cooldown, seconds);
  }
  const changes = [
    ...["soon", "1,000", -1, "2 days", "25 h"].map((cooldown) => ({ cooldown })),
    ...[{ condition: null }, { parameters: {} }, { parameters: 3 }, { once: "maybe" }],
    ...[{ name: "" }, { body: "dog" }, { action: null, steps: [] }, { action: 3 }],
  ];
  for (const change of changes) {
    const { ok, message } = await play.player.value("check_rule", { rule: { ...HEAL, ...change } });
    assert.equal(ok, false, JSON.stringify(change));
    assert.doesNotMatch(message, /Invalid|expected|received|Too (small|big)/);
  }
});
