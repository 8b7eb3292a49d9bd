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
  const puppet = addPuppet(bridge.core);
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
  await page.getByLabel("item").fill("12");
  await page.keyboard.press("Enter");

  const order = await puppet.next();
  assert.deepEqual([order.name, order.parameters], ["use_item", { item: "12" }]);
  order.finish();
  await sees("fired 1 time");
  assert.match(saved(bridge), /^\/\/ Mine.*"health < 50".*"body": "any"/s);
  await click("Play", "link");
  await sees("Rule heal ordered use_item", page.getByRole("log"));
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
  for (
    const [role, name, text] of [
      ["textbox", "Name", "home"],
      ["textbox", "When", "health < 1"],
      ["combobox", "Do", "move_to"],
      ["textbox", /^x$/, "3"],
      ["textbox", /^y$/, "{{health}}"],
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
