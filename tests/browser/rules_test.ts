import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { addPuppet } from "../support/puppet.ts";
import { until } from "../support/time.ts";

const RULES = `// Mine
{ "rules": [
  { "name": "heal", "condition": "health < 10", "action": "use_item", "parameters": { "item": "bandage" }, "body": "any" },
  { "name": "rest", "condition": "health < 5", "action": "wait", "parameters": { "seconds": 1 } }
] }`;

const saved = ({ home }) => Deno.readTextFileSync(join(home.path, "rules/mine.jsonc"));
const definitions = ({ host }) =>
  host.services.bridge.rules.all.map(({ definition }) => definition);

Deno.test("a rule is checked as it is typed, then saved, and seen to fire", async () => {
  await using bridge = startBridge({ files: { "rules/mine.jsonc": RULES } });
  const puppet = addPuppet(bridge.core, { staleAfter: 600 });
  puppet.set({ health: 42 });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  await click("Rules", "link");
  await sees("health42");
  await click("Edit heal");
  await page.getByLabel("When").fill("helth < 50");
  await sees('Did you mean "health"?', page.getByRole("alert"));
  await click("Save");
  await page.getByLabel("When").fill("health < 50");
  await sees("True now");
  assert.equal(saved(bridge), RULES, "a faulty rule is not saved");
  await page.getByLabel("Item").fill("12");
  await page.keyboard.press("Enter");

  const order = await puppet.next();
  assert.deepEqual([order.name, order.parameters], ["use_item", { item: "12" }]);
  order.finish();
  await sees("fired 1 time");
  assert.match(saved(bridge), /^\/\/ Mine.*"health < 50".*"body": "any"/s);
  await click("Play", "link");
  await sees("Rule heal fired", page.getByLabel("Who did what"));
  await sees("Rule heal ordered: use 12", page.getByLabel("Who did what"));
});

Deno.test("rules are switched, moved, added and deleted by keyboard", async () => {
  await using bridge = startBridge({ files: { "rules/mine.jsonc": RULES } });
  addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const { page, page: { keyboard }, sees } = browser;
  const focused = (role, name) => page.getByRole(role, { name }).and(page.locator(":focus"));
  async function tabTo(role, name) {
    await page.getByRole(role, { name }).waitFor();
    await until(async () => await focused(role, name).count() || void await keyboard.press("Tab"));
  }
  async function press(role, name) {
    await tabTo(role, name);
    await keyboard.press("Enter");
  }
  await press("link", "Rules");
  await press("switch", "heal");
  await page.getByRole("switch", { name: "heal", checked: false }).waitFor();
  await press("button", "Move heal down");
  await page.getByRole("button", { name: "Move heal down", disabled: true }).waitFor();
  await focused("button", "Move heal down").waitFor();
  assert.deepEqual(definitions(bridge).map(({ name, enabled }) => [name, enabled]), [
    ["rest", undefined],
    ["heal", false],
  ]);

  await press("button", "New rule");
  await focused("textbox", "Name").waitFor();
  await keyboard.type("home");
  await press("button", "Type it instead");
  for (
    const [role, name, text] of [
      ["textbox", "When", "health < 1"],
      ["textbox", /^Do$/, "move_to"],
      ["textbox", /^X$/, "3"],
      ["textbox", /^Y$/, "{{health}}"],
    ]
  ) {
    await tabTo(role, name);
    await keyboard.type(text);
  }
  await keyboard.press("Enter");
  await focused("button", "New rule").waitFor();
  assert.deepEqual(definitions(bridge)[2].parameters, { x: 3, y: "{{health}}" });

  await press("button", "Edit rest");
  await press("button", "Delete");
  await sees("Really delete it");
  assert.equal(definitions(bridge).length, 3);
  await keyboard.press("Enter");
  await until(() => definitions(bridge).length === 2);
  assert.match(saved(bridge), /^\/\/ Mine/);
});

Deno.test("a long list has pages, and a rule moves across their edge", async () => {
  const rules = Array.from({ length: 120 }, (_, i) => ({
    name: `r${i}`,
    condition: "health < 1",
    action: "jump",
  }));
  await using bridge = startBridge({ files: { "rules/mine.jsonc": { rules } } });
  await using browser = await openBrowser(bridge);
  for (const step of [["Rules", "link"], ["Next"], ["Move r50 up"]]) await browser.click(...step);
  await browser.sees("r49");
  assert.deepEqual(definitions(bridge).slice(49, 51).map(({ name }) => name), ["r50", "r49"]);
});

Deno.test("eat bread when hungry is made by choosing, from what the game has", async () => {
  await using bridge = startBridge();
  const state = {
    night: false,
    hunger: 10,
    max_hunger: 100,
    inventory: [{ item: "bread", count: 1 }],
  };
  const puppet = addPuppet(bridge.core, {
    state,
    items: ["stone", "bread"],
    events: ["storm"],
    staleAfter: 600,
  });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const label = (name) => page.getByLabel(name, { exact: true });
  const offered = () =>
    page.getByRole("group", { name: "Actions" }).getByRole("button").allInnerTexts();
  await click("Rules", "link");
  await click("New rule");
  await label("Condition").waitFor();
  const conditions = (await label("Condition").locator("option").allInnerTexts()).join();
  assert.match(conditions, /it is night,it is not night.*this happens: storm/);
  assert.doesNotMatch(conditions, /health|enemy|you say/);
  await label("Condition").selectOption("it is hungry: hunger is above");
  await label("Condition 2").selectOption("it carries");
  assert.deepEqual(
    await label("it carries").evaluate((it) => [...it.list.options].map(({ value }) => value)),
    ["bread", "stone"],
  );
  await label("it carries").fill("bread");
  await sees("False now");
  assert.ok(!(await offered()).some((name) => /Jump|Craft|script|Heal/.test(name)));
  for (const word of ["heal", "eat"]) {
    await label("Do").fill(word);
    assert.deepEqual(await offered(), ["Use item"]);
  }
  await click("Use item");
  await label("Item").fill("bread");
  await label("Time between runs").fill("5s");
  await label("Time it must be true first").fill(".1");
  await page.getByRole("button", { name: "Save" }).dblclick();
  await sees("When hunger is above 70% and it carries bread, use bread.");
  assert.equal(definitions(bridge).length, 1);
  await until(() => puppet.set({ hunger: 80 }) ?? puppet.sent.length);
  assert.deepEqual(puppet.sent[0].parameters, { item: "bread" });

  await click("Edit Use bread when hunger is above 70% and it carries bread");
  assert.equal(await label("it carries").inputValue(), "bread");
  assert.equal(await label("Do").inputValue(), "Use item");
  await label("it is hungry: hunger is above").fill("20%");
  await click("Save");
  await sees("Use bread when hunger is above 20%");
  assert.equal(definitions(bridge)[0].condition, "hunger > 20% and has('bread')");
});

Deno.test("a draft is lost neither to a text editor nor to another rule", async () => {
  await using bridge = startBridge({ files: { "rules/mine.jsonc": RULES } });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  await click("Rules", "link");
  await click("Edit heal");
  await page.getByLabel("Item").fill("potion");
  await click("Edit rest");
  await click("Keep editing");
  bridge.home.write("rules/mine.jsonc", RULES.replace("health < 10", "health < 20"));
  await sees("has been changed in its file");
  await click("Edit rest");
  await click("Save");
  await page.getByRole("form", { name: "Edit rest" }).waitFor();
  const [{ condition, parameters }] = definitions(bridge);
  assert.deepEqual([condition, parameters], ["health < 20", { item: "potion" }]);

  await page.getByLabel("Seconds", { exact: true }).fill("7");
  bridge.home.write("rules/mine.jsonc", { rules: [] });
  await page.getByRole("switch").waitFor({ state: "detached" });
  await click("Save");
  await sees("wait 7 s");
  assert.deepEqual(definitions(bridge).map(({ name }) => name), ["rest"]);
});

Deno.test("a double click counts once, and Delete can be undone", async () => {
  await using bridge = startBridge({ files: { "rules/mine.jsonc": RULES } });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  await click("Rules", "link");
  await page.getByRole("switch", { name: "rest" }).dblclick();
  await page.getByRole("switch", { name: "rest", checked: false }).waitFor();
  const before = saved(bridge);
  await click("Edit heal");
  await page.getByRole("button", { name: "Delete" }).dblclick();
  await page.getByRole("button", { name: "Really delete it" }).dblclick();
  await sees('Deleted "heal".');
  assert.equal(definitions(bridge).length, 1);
  await page.getByRole("button", { name: "Undo" }).dblclick();
  await sees('"heal" is back.');
  assert.equal(saved(bridge), before);
});

Deno.test("starter rules that a game has no use for are no errors", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core, { name: "colony", state: { weather: "sleet" }, actions: [] });
  await using browser = await openBrowser(bridge);
  await browser.click("Rules", "link");
  await browser.click("Add starter rules");
  await browser.sees("Not for this game");
  assert.equal(await browser.page.getByText(/Has a problem|Needs a look/).count(), 0);
});

Deno.test("mistakes in the editor are told in a player's words, one at a time", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const label = (name) => page.getByLabel(name, { exact: true });
  async function says(text) {
    await sees(text, page.getByRole("alert"));
    assert.equal(await page.getByRole("alert").count(), 1);
  }
  await click("Rules", "link");
  await click("New rule");
  await click("Use item");
  await label("Item").and(page.locator(":focus")).waitFor();
  await click("Save");
  await says("Choose when it should happen.");
  await label("Condition").selectOption("health is below");
  await click("Save");
  await says("This needs filling in.");
  await label("Do").fill("fly");
  await says("This game cannot do that.");
  await label("Do").fill("follow");
  await label("health is below").fill("low");
  await says("Give a number");
  await label("health is below").fill("500");
  await says("Give a percentage from 0 to 100.");
  await click("Save");
  await label("health is below").and(page.locator(":invalid:focus")).waitFor();
  assert.deepEqual(definitions(bridge), []);
});

Deno.test("a rule's name is its own", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  async function add(name) {
    await click("New rule");
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Condition", { exact: true }).selectOption("health is below");
    await click("Follow");
    await click("Save");
  }
  await click("Rules", "link");
  const name = "Follow when health is below 30%";
  for (const expected of [name, `${name} 2`]) {
    await add("");
    await page.getByRole("switch", { name: expected, exact: true }).waitFor();
  }
  await click(`Edit ${name} 2`);
  await page.getByLabel("health is below", { exact: true }).fill("9");
  await click("Save");
  await sees("Follow when health is below 9%");
  await add(name);
  await sees(/^You already have a rule with this name\.$/);
  assert.equal(definitions(bridge).length, 2);
});
