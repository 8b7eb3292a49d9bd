import assert from "node:assert/strict";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { addPuppet } from "../support/puppet.ts";
import { until } from "../support/time.ts";

Deno.test("Stop cancels the AI's orders and holds rules, until Resume", async () => {
  const rules = [{ condition: "health < 50", action: "use_item", parameters: { item: "x" } }];
  await using bridge = startBridge({ files: { "rules/mine.jsonc": { rules } } });
  const puppet = addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const replies = [bridge.call("move_to", { x: 1, y: 2 }), bridge.call("wait", { seconds: 3 })];
  for (const text of ["running", "queued"]) await sees(text, page.getByLabel("Orders"));

  await click("Stop");
  await sees("Cancelled 2 orders.");
  for (const { error } of await Promise.all(replies)) assert.equal(error.code, "cancelled");
  puppet.set({ health: 37 });
  await sees("Stopped by you.");
  await sees("lowest 37");
  await sees("Press Resume to give orders again.");
  assert.deepEqual(puppet.names(), ["move_to"]);
  await page.setViewportSize({ width: 400, height: 400 });
  await page.evaluate("scrollTo(0, 10000)");
  const { y } = await page.getByText("Stopped by you.").boundingBox();
  assert.ok(y > 0 && y < 400 && await page.evaluate("scrollY > 100"), "the sign stays in sight");
  await click("Resume");
  for (const text of ["You pressed Stop", "You resumed"]) await sees(text);
  await until(() => puppet.set({}) ?? puppet.names().includes("use_item"));
});

Deno.test("Stop says so when the game cannot cancel", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core, { cancels: false });
  await using browser = await openBrowser(bridge);
  bridge.call("move_to", { x: 1, y: 2 });
  await browser.sees("running");
  await browser.click("Stop");
  await browser.sees("The game has not yet stopped: move_to");
});

Deno.test("a message reaches the AI, and a fault in any game can be cleared", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  const { game } = addPuppet(bridge.core, { name: "colony", state: { weather: "sleet" } });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  await page.getByLabel("Message the AI").fill("Come back");
  await page.keyboard.press("Enter");
  await sees("Come back", page.getByLabel("What was said"));
  assert.match((await bridge.call("status")).text, /Come back/);

  game.raiseAttention("Null reference");
  await sees("colony reported a fault, so");
  await click("Allow changes");
  await until(() => !game.attention);
  await click("colony");
  await sees('"weather": "sleet"');
});

Deno.test("game text stays text, and every view fits a narrow window", async () => {
  const markup = `<img src=x onerror="document.title='ran'">${"W".repeat(80)}`;
  const files = {
    "rules/mine.jsonc": { rules: [{ condition: "title == 'x'", action: "jump" }] },
    "commands/broken.ts": `throw new Error(${JSON.stringify(markup)})`,
  };
  await using bridge = startBridge({ files });
  const state = { title: markup, health: 1, inventory: [{ item: markup, count: 1 }] };
  const { game } = addPuppet(bridge.core, { state });
  game.emit("chat", { from: markup, text: markup });
  await using browser = await openBrowser(bridge, { viewport: { width: 320, height: 600 } });
  const { page, sees } = browser;
  const shown = {
    Play: "<img",
    Companion: "Character",
    Rules: "<img",
    Plugins: "<img",
    "Set up": "Welcome",
  };
  for (const [name, text] of Object.entries(shown)) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await page.locator("[aria-current]", { hasText: name }).waitFor();
    await sees(text, page.getByRole("main"));
    assert.equal(await page.locator("img[src=x]").count(), 0);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name);
  }
});

Deno.test("following can be ended with nothing held, and a death is called one", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core, { state: { health: 9, position: { x: 0, y: 0 } } });
  await using browser = await openBrowser(bridge);
  const { click, sees } = browser;
  await click("Follow me");
  const { order } = await puppet.next();
  await click("End follow");
  await order.ended;
  await sees("Nothing is running.");
  assert.equal(bridge.core.holds.stopped(), false);
  for (const text of ["You ordered: follow", "Follow was ended"]) await sees(text);
  await click("Stop");
  await browser.page.getByRole("button", { name: "Follow me", disabled: true }).waitFor();
  puppet.game.setState({ dead: true });
  await sees("Your companion has died.");
});

Deno.test("a busy rule buries neither the conversation nor the timeline", async () => {
  await using bridge = startBridge();
  const puppet = addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const { page, sees } = browser;
  const message = `He said "wait". ${"And so on. ".repeat(60)}The end.`;
  bridge.call("say", { message });
  (await puppet.next()).finish();
  for (let count = 1; count <= 300; count++) {
    const data = { rule: count % 2 ? "tick" : "tock" };
    bridge.core.games.events.add({ type: "rule_fired", game: "puppet", data });
    if (count % 50 === 0) await sees(`Rule tock fired ×${count / 2}`);
  }
  await sees(message, page.getByLabel("What was said"));
  assert.equal(await page.getByLabel("Who did what").getByRole("listitem").count(), 3);
});

Deno.test("a long message waits for an AI to connect, and reaches it whole", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core);
  await using browser = await openBrowser(bridge);
  const message = `${"Go on. ".repeat(134)}Ok`;
  await browser.sees("No AI is connected.");
  await browser.page.getByLabel("Message the AI").fill(message);
  await browser.click("Send");
  await browser.sees(message, browser.page.getByLabel("What was said"));
  const { text } = await bridge.connect({ client: { id: "late", title: "Latecomer" } }).call(
    "status",
  );
  assert.ok(text.includes(message), text);
  await browser.sees("Latecomer will see it");
});
