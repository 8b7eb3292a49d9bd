import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { ACTIONS } from "../support/puppet.ts";
import { RawMod } from "../support/raw_mod.ts";
import { HEAL, playing, STATE } from "../support/rules.ts";

const DECLARED = {
  items: ["bandage", "farming:bread"],
  events: ["chat", "interrupt:died", "boom"],
};
const item = (name) => ({ parameters: { item: name } });
const when = (condition) => ({ condition });

Deno.test("an item or event that the game does not declare is refused", async () => {
  await using play = await playing({ puppet: DECLARED });
  const refused = [
    [when("has('bandge')"), /puppet has no item "bandge".*Did you mean "bandage"/],
    [when("count('bandge') < 1"), /Did you mean "bandage"\? For creatures, give a range/],
    [when("contains(inventory, 'sword')"), /no item "sword"/],
    [item("bandge"), /parameters\.item: puppet has no item "bandge"/],
    [{ action: "send_order", parameters: { action: "use_item", ...item("x") } }, /no item "x"/],
    [when("event('chatt')"), /never sends the event "chatt".*Did you mean "chat"/],
    [when("interrupt('oxygen_low')"), /never sends the interrupt "oxygen_low".*It sends: died/],
  ];
  for (const [change, message] of refused) {
    const rules = [{ ...HEAL, ...change }];
    assert.match(await play.fails("bad_arguments", "set_contingency", { rules }), message);
  }
  const rules = [
    when("has('Bread') and count('zombie') > 0 and nearest('ghost')"),
    when("interrupt() or interrupt('died') or event('boom') or chat() or event('game_resumed')"),
    item("Bread"),
    item("{{inventory[0].item}}"),
  ].map((change) => ({ ...HEAL, name: undefined, ...change }));
  assert.equal((await play.value("set_contingency", { rules })).warnings, undefined);
});

Deno.test("a game with no items refuses rules about them", async () => {
  const { inventory: _, ...state } = STATE;
  const games = [
    [{ items: [], state: { ...state, inventory: [] } }, HEAL, /It has no items at all/],
    [{ state }, { ...HEAL, condition: "has('bandage')" }, /no "inventory"/],
  ];
  for (const [puppet, rule, message] of games) {
    await using play = await playing({ puppet });
    assert.match(await play.fails("bad_arguments", "set_contingency", { rules: [rule] }), message);
  }
});

Deno.test("in a game that declares nothing, a near miss of what was seen gets a warning", async () => {
  await using play = await playing();
  const player = play.connect({ player: true });
  await play.set({ inventory: [{ item: "bread" }], entities: [{ name: "zombie", distance: 1 }] });
  await play.emit("interrupt", { reason: "oxygen_low" });
  await play.set({ inventory: [], entities: [] });
  const doubtful = [
    [when("has('bandge')"), /"bandge" has not been seen in the game\. Did you mean "bandage"/],
    [item("braed"), /Did you mean "bread"/],
    [when("nearest('zombi')"), /Did you mean "zombie"/],
    [when("event('chatt')"), /Did you mean "chat"/],
    [when("interrupt('oxygen_lo')"), /Did you mean "oxygen_low"/],
    [when("health > 150"), /"health > 150" is never true: health goes up to 100/],
    [when("450 > health"), /is always true/],
    [when("health < 500%"), /"health < 500%" is always true: health goes from 0% to 100%/],
    [when("0% > health"), /is never true/],
    [{ game: "pupet" }, /"pupet" is not connected\. Did you mean "puppet"/],
  ];
  for (const [change, warning] of doubtful) {
    const rule = { ...HEAL, ...change };
    assert.match((await play.value("set_contingency", { rules: [rule] })).warnings[0], warning);
    assert.match((await player.value("check_rule", { rule })).warnings[0], warning);
    assert.match((await player.value("list_rules")).rules[0].warnings[0], warning);
  }
  const sound = when(
    "has('sword') or health >= 100 or health < 100 or health < 100% or health == 30% or event('boom')",
  );
  assert.deepEqual(
    (await player.value("check_rule", { rule: { ...HEAL, ...sound } })).warnings,
    [],
  );
});

Deno.test("rules are checked again when a mod replaces its lists", async () => {
  const hello = { protocol: 1, name: "farm", actions: ACTIONS, state_names: [], state: STATE };
  await using bridge = startBridge({
    files: { "rules/a.jsonc": { rules: [{ ...HEAL, ...item("splint") }] } },
  });
  const mod = await RawMod.connect(bridge.url, { ...hello, items: ["splint"] });
  for (const [items, status] of [[["rope"], "problem"], [["splint"], "idle"]]) {
    await mod.send("hello", { ...hello, items });
    assert.equal((await bridge.value("get_contingency")).rules[0].status, status);
  }
});
