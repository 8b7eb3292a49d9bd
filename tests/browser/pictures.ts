// deno run -A tests/browser/pictures.ts [FOLDER]: the guide's pictures, or into FOLDER every view.
import { join } from "node:path";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { run, startModel } from "../support/model.ts";

const [folder] = Deno.args;
const IMAGES = join(import.meta.dirname, "../../docs/images");
const WIDE = { width: 1200, height: 830 };

await using model = await startModel();
model.mock.on({ model: "my-model" }, { content: "" });
await using desktop = scratchDesktop({
  user: {
    ".cursor/mcp.json": "{}",
    ".config/Claude/claude_desktop_config.json": "{}",
    ".minetest/worlds/Home/world.mt": "",
    ".minetest/worlds/Island/world.mt": "",
  },
});
desktop.env.TAGALONG_MODEL_PORTS = `${model.port}`;
await using browser = await openBrowser((await desktop.doubleClick()).address, { viewport: WIDE });
const { page, click, sees } = browser;
const label = (name) => page.getByLabel(name, { exact: true });

/** `part` is what the guide shows of it; without one, the guide has no such picture. */
async function picture(name, part) {
  await page.mouse.move(0, 0);
  if (!folder) return await part?.screenshot({ path: join(IMAGES, `${name}.png`) });
  for (const colorScheme of ["light", "dark"]) {
    for (const width of [360, WIDE.width]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ ...WIDE, width });
      await page.evaluate("scrollTo(0, 0)");
      const path = join(folder, `${name}-${colorScheme}-${width}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
}

await sees("Island");
await sees("Cursor");
await page.setViewportSize({ width: 820, height: 900 });
await picture("setup", page);
await page.setViewportSize(WIDE);
await click("Play", "link");
await picture("no-game");
await click("Set up", "link");
await click("Choose a model…");
await label("Where the model runs").selectOption("openai-compatible");
await click("Look on this computer");
await label("Model").waitFor();
await picture("model", label("Connect your AI").locator(".stack .stack").first());
model.reply("", run("wave"));
await click("Test and save");
await sees("It answered");
await click("Dismiss");
await click("Install the mod in Home");
await click("Connect RimWorld");
await click("Connect Cursor");
await picture("forms");

await click("Start the demo");
await click("Bring in the companion");
await sees("Follow me");
for (
  const [said, ...answer] of [
    [
      "Remember that I hate spikes.",
      "Noted: no spikes.",
      run("remember", { text: "The player hates spikes." }),
    ],
    ["Follow me, and keep an eye out.", "Right behind you.", run("follow")],
  ]
) {
  model.reply(...answer);
  await label("Message the AI").fill(said);
  await click("Send");
  await sees(answer[0]);
}
await sees("running");
await page.locator("canvas").click();
for (let step = 0; step < 14; step++) {
  await page.locator("body").press("ArrowRight", { delay: 100 });
}
await sees(/Health, last \d\d s/);
await picture("dashboard", page);
await click("Companion", "link");
await sees("The player hates spikes.");
await picture("companion");

await click("Rules", "link");
await click("Add starter rules");
await click("New rule");
await label("Name").fill("Eat when hungry");
await label("Condition").selectOption("it is hungry: hunger is above");
await label("Condition 2").selectOption("it carries");
await label("it carries").fill("bread");
await picture("choosing");
await click("Use item");
await label("Item").fill("bread");
await sees("False now");
await page.setViewportSize({ ...WIDE, height: 1000 });
await picture("rule", page.locator(".card.open"));
await click("Save");

desktop.home.write("commands/broken.ts", "throw new Error('Not finished')");
desktop.home.write("config.jsonc", { alow: [] });
await click("Stop");
await click("Plugins", "link");
await sees("Not finished");
await picture("problems");
