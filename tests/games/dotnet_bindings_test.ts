import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { CASTLE, dotnetBuild, startMono } from "../support/dotnet.ts";
import { until } from "../support/time.ts";

await dotnetBuild();

const STATE = {
  health: 87.5,
  max_health: 100,
  position: { x: 1.5, y: 0.1, z: -2 },
  inventory: [{ item: "bandage", count: 2 }, { item: "rope", count: 1 }],
  world: { sky: "heavy_rain", first_item: "<Item>" },
};

function castleTest(name, run, { text = Deno.readTextFileSync(CASTLE), files } = {}) {
  Deno.test(`bindings: ${name}`, async () => {
    await using bridge = startBridge({ files: { ...files, "castle.jsonc": text } });
    const bindings = `${bridge.home.path}/castle.jsonc`;
    await using mono = startMono(bridge.port, { bindings, env: { CULTURE: "tr-TR" } });
    await run({ ...bridge, mono, game: await bridge.game("castle") });
  });
}

/** What the host prints as it refuses a file. */
async function problems(text) {
  await using bridge = startBridge({ files: { "b.jsonc": text } });
  const mono = startMono(bridge.port, { bindings: `${bridge.home.path}/b.jsonc` });
  const { code, stderr } = await mono.quit();
  assert.equal(code, 1, stderr);
  return stderr.trim().split("\n");
}

castleTest("a file gives state and actions", async ({ value, game }) => {
  assert.deepEqual(await value("get_game_state"), STATE);
  await value("hurt", { amount: 10.25 });
  await value("heal", { amount: 0.5 });
  await value("climb");
  await value("change_sky", { to: "clear" });
  const { health, position, world } = game.state;
  assert.deepEqual([health, position.y, world.sky], [77.75, 3.1, "clear"]);
});

castleTest("only what the file names can be reached", async ({ value, fails, game, mono }) => {
  const names = game.actions.map((it) => it.name);
  assert.deepEqual(names, ["hurt", "heal", "best", "climb", "die", "change_sky"]);
  for (const action of ["Castle.Scene.DeleteSaves", "delete_saves", "Hurt"]) {
    await fails("unsupported", "send_order", { action });
  }
  await fails("bad_arguments", "hurt", { amount: 1, $type: "Castle.Item" });
  assert.equal(await value("best"), "<Item>");
  assert.doesNotMatch(JSON.stringify(game.state), /hunter2/);
  assert.equal((await mono.quit()).stdout, "");
});

castleTest("a destroyed object leaves the state and refuses orders", async (castle) => {
  await castle.value("die");
  assert.deepEqual(castle.game.state, { world: { sky: "heavy_rain", first_item: null } });
  const refusal = await castle.fails("game_refused", "hurt", { amount: 1 });
  assert.match(refusal, /Player.Instance is not there at the moment/);
});

castleTest("a rule fires on bound state", async ({ value, game }) => {
  await value("hurt", { amount: 60 });
  await until(() => game.state.health === 77.5);
  const { entries } = await value("get_journal");
  assert.deepEqual(entries.map((it) => it.action), ["hurt", "heal"]);
  assert.equal(entries[1].by, "rule mend");
}, {
  files: {
    "rules/mend.jsonc": {
      rules: [{
        name: "mend",
        condition: "health < 30% and has('bandage')",
        action: "heal",
        parameters: { amount: 50 },
      }],
    },
  },
});

Deno.test("bindings: a url in the file outranks TAGALONG_PORT", async () => {
  await using usual = startBridge();
  await using named = startBridge();
  named.home.write("b.jsonc", { name: "castle", url: `${named.url}/token/` });
  await using _ = startMono(usual.port, { bindings: `${named.home.path}/b.jsonc` });
  await named.game("castle");
  assert.deepEqual(usual.core.games.all, []);
});

castleTest("a file as people save it works like a clean one", ({ game }) => {
  assert.deepEqual(game.state, STATE);
  assert.equal(game.findAction("best").readOnly, true);
}, {
  text: "\uFEFF" + Deno.readTextFileSync(CASTLE)
    .replace('"name": "castle"', '"Format": "1", /* a remark */ "NAME": /* here too */ "castle"')
    .replace('"read_only": true', '"ReadOnly": "True",')
    .replace('"each"', '"Each"')
    .replace("Player.Instance.hp", " player.instance.HP ")
    .replace('"Weather.Change"', '"Weather.Change", // the last')
    .replaceAll("\n", "\r\n") +
    "// the end",
});

Deno.test("bindings: every mistake is listed with its place and cause", async () => {
  const text = `{ "name": "castle", "port": 1, "url": "localhost:1", "format": 2,
    "state": {
      "a": "Player.Instance.pasword",
      "b": "Playr.Instance.hp",
      "c": "Player.Instance.GetMaxHealth",
      "d": { "each": "Player.Instance.hp", "as": "name" },
      "e": { "each": "Player.Instance.bag", "as": { "n": "amont" } },
      "f g": "Player.Instance.hp",
      "h": 5 },
    "actions": {
      "heal": "Player.Instance.Heal",
      "give": "Player.Instance.Give",
      "hp": { "method": "Player.Instance.hp", "read_only": "maybe" },
      "copy": "Player.Instance.position.ToString",
      "none": {} } }`;
  const expected = [
    /^b.jsonc:1:\d+: port: unknown key. Known: format, name, url/,
    /:1:\d+: format: expected 1, not 2/,
    /:1:\d+: url: expected an address such as .*, not "localhost:1"/,
    /:3:10: state.a: Player has no member pasword. Nearest: password/,
    /:4:10: state.b: "Playr.Instance.hp" does not start with the name of a loaded type/,
    /:5:10: state.c: GetMaxHealth is a method: write GetMaxHealth\(\)/,
    /:6:\d+: state.d.each: Single is not a list/,
    /:7:\d+: state.e.as.n: Item has no member amont. Nearest: amount/,
    /:8:\d+: .*"f g" cannot be a name/,
    /:9:\d+: state.h: expected text in quotes, not 5/,
    /:11:\d+: actions.heal: Heal has overloads: write Heal\(\) or Heal\(float\)/,
    /:12:\d+: actions.give: item of Give: Item cannot come from an order/,
    /:13:\d+: actions.hp.read_only: expected true or false, not "maybe"/,
    /:13:\d+: actions.hp.method: hp is not a method/,
    /:14:\d+: actions.copy: Vector3 is a struct, so ToString would change only a copy/,
    /:15:\d+: actions.none: an action needs a "method"/,
  ];
  const lines = await problems(text);
  assert.equal(lines.length, expected.length, lines.join("\n"));
  expected.forEach((pattern, i) => assert.match(lines[i], pattern));
});

Deno.test("bindings: a file that is broken, or past a limit, is refused", async () => {
  const cases = [
    ['{ "name": "a"\n "state": {} }', /^b.jsonc:2:\d+: not valid JSON/],
    ['{ "name": "a",\n "name": "b" }', /^b.jsonc:2:\d+: .*'name' already exists/],
    ['{ "name": "a" } }', /^b.jsonc:1:\d+: not valid JSON/],
    ['{ "name": "a", "state": {', /^b.jsonc:1:\d+: not valid JSON/],
    ["", /^b.jsonc:1:0: not valid JSON/],
    ["[]", /expected an object/],
    ["{}", /needs a "name"/],
    ["[".repeat(100_000), /MaxDepth of 16/],
    [" ".repeat(2 ** 20 + 1), /over 1 MiB/],
    [`{ "name": "a", "state": { "a": "${"a.".repeat(300)}a" } }`, /500 characters at most/],
  ];
  for (const [text, cause] of cases) assert.match((await problems(text))[0], cause);
});
