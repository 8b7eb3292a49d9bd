import assert from "node:assert/strict";
import { join } from "node:path";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { run, startModel } from "../support/model.ts";
import { addPuppet } from "../support/puppet.ts";
import { until } from "../support/time.ts";

const KEY = "sk-kept-from-the-page";

Deno.test("from no AI to an answer in the demo, with its cost and limits", async () => {
  await using model = await startModel();
  await using desktop = scratchDesktop();
  desktop.env.TAGALONG_MODEL_PORTS = `${model.port}`;
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  const label = (name) => page.getByLabel(name, { exact: true });
  const read = (name) => Deno.readTextFileSync(join(desktop.home.path, name));

  await click("Choose a model…");
  await label("Where the model runs").selectOption("openai-compatible");
  await sees(/chat.*state/);
  await label("Address").fill("my computer");
  await click("List its models");
  await sees(/^“Address” must be an address/);
  await label("Address").fill(`127.0.0.1:${model.port}`);
  await page.getByRole("alert").waitFor({ state: "detached" });
  await click("List its models");
  await label("Model").waitFor();
  await click("Look on this computer");
  await label("Model").selectOption({ index: 1 });
  await label("Key").fill(KEY);
  await click("List its models");
  await page.getByPlaceholder(/asks for one|is saved/).waitFor();
  model.reply("I only talk.");
  await click("Test and save");
  await sees("cannot use tools", page.getByRole("alert"));
  assert.equal(await label("Key").inputValue(), "");
  model.reply("", run("wave"));
  await click("Test and save");
  await label("Connect your AI").getByRole("img", { name: "Done" }).waitFor();
  assert.ok(!read("config.jsonc").includes(KEY));

  await click("Start the demo");
  await click("Bring in the companion");
  await sees("Follow me");
  const answer = model.replyLater();
  await label("Message the AI").fill("Hello there");
  await click("Send");
  await sees("Thinking…");
  answer("Hello yourself.");
  await sees("Hello yourself.", label("What was said"));
  assert.equal(await label("What was said").getByText("Hello there").count(), 1);

  await click("Companion", "link");
  await sees("Hello yourself.", label("What it heard, said and did"));
  await sees("Today: 3 calls");
  await label("Most dollars in a day").fill("-1");
  await click("Save the limits");
  await sees(/^“Most dollars in a day” must be at least 0/);
  await label("Most dollars in a day").fill("$0,50");
  await click("Save the limits");
  await sees("The limits are saved.");
  assert.equal(JSON.parse(read("config.jsonc")).mind.dollars_per_day, 0.5);
  await click("Turn off");
  await sees("Turn on");
  await label("Most calls in an hour").fill("7");
  await click("Save the limits");
  await until(() => JSON.parse(read("config.jsonc")).mind.calls_per_hour === 7);
  await click("Turn on");
  await sees("Listening");
  assert.equal(JSON.parse(read("config.jsonc")).mind.dollars_per_day, 0.5);
});

Deno.test("an online provider says what it is sent, before any key is given", async () => {
  await using bridge = startBridge();
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  await click("Choose a model…");
  await page.getByLabel("Where the model runs").selectOption("anthropic");
  await sees(/chat.*state.*Anthropic/);
  assert.equal(await page.getByLabel("Key", { exact: true }).getAttribute("type"), "password");
  await page.getByLabel("Where the model runs").selectOption("openrouter");
  await click("Sign in with OpenRouter");
  const link = page.getByRole("link", { name: "Go on to OpenRouter's page" });
  assert.match(await link.getAttribute("href"), /^https:.*code_challenge=/);
});

Deno.test("the character and the memory are edited, and nothing goes without a way back", async () => {
  await using bridge = startBridge();
  addPuppet(bridge.core, { state: { position: { x: 3, y: 4 } } });
  await bridge.value("mark_place", { name: "home" });
  await using browser = await openBrowser(bridge);
  const { page, click, sees } = browser;
  const persona = () => Deno.readTextFileSync(join(bridge.home.path, "persona.md")).trim();
  const recalled = async () => JSON.stringify(await bridge.value("recall"));
  await click("Companion", "link");
  await page.getByRole("textbox", { name: "Character" }).fill("You are a grumpy dwarf.");
  await click("Rules", "link");
  const warnsOfLoss = () =>
    page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))");
  assert.ok(await warnsOfLoss());
  await click("Companion", "link");
  await click("Save the character");
  await click("Back to the default");
  await click("Undo");
  await sees("Yours is back.");
  assert.equal(persona(), "You are a grumpy dwarf.");

  assert.ok(!await warnsOfLoss());
  await page.getByLabel("Something to remember").fill("I like oak");
  await click("Add");
  await click('Edit "I like oak"');
  await page.getByLabel("Note").and(page.locator(":focus")).fill("I like birch");
  await until(warnsOfLoss);
  await click("Save");
  await click('Forget "I like birch"');
  await sees("Forgotten.");
  assert.doesNotMatch(await recalled(), /I like/);
  await click("Undo");
  await sees("I like birch");
  await sees("The place home is at 3, 4");
  await page.getByRole("button", { name: "Forget", exact: true }).click();
  await click("Really forget it");
  await page.getByText("The place").waitFor({ state: "detached" });
  assert.match(await recalled(), /I like birch/);
});
