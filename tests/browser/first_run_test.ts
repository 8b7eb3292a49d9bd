import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readToken } from "../../app/home/tokens.ts";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { until } from "../support/time.ts";

Deno.test("first run: from a double-click to walking with the companion", async () => {
  const before = '{ "mcpServers": { "other": { "command": "x" } } }';
  await using desktop = scratchDesktop({ user: { ".cursor/mcp.json": before } });
  const settings = () => Deno.readTextFileSync(join(desktop.user.path, ".cursor/mcp.json"));
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  const done = (count) => page.getByRole("img", { name: "Done" }).nth(count - 1).waitFor();

  await click("Connect Cursor");
  await sees(/"tagalong": \{/);
  assert.equal(settings(), before, "showing a change makes none");
  await click("Make this change");
  await done(1);
  assert.deepEqual(Object.keys(JSON.parse(settings()).mcpServers).sort(), ["other", "tagalong"]);

  await click("Add starter rules");
  await done(2);

  await click("Start the demo");
  await click("Bring in the companion");
  await page.getByRole("progressbar", { name: "health" }).waitFor();
  const x = async () =>
    Number((await page.locator("canvas").getAttribute("aria-label")).match(/x (\d+)/)[1]);
  const start = await x();
  await page.keyboard.press("ArrowRight");
  await until(async () => await x() > start);

  await page.getByLabel("Message the AI").pressSequentially("add sand");
  await click("say it in the game's chat");
  await sees("add sand", page.getByRole("log"));

  await click("Plugins", "link");
  await click("Open folder");
  await until(() => desktop.opened().includes(desktop.home.path));
});

Deno.test("the Luanti mod goes into a world that was found, or one that is named", async () => {
  await using desktop = scratchDesktop({
    user: { ".minetest/worlds/Home/world.mt": "", "far away/world.mt": "" },
  });
  const inUser = (path) => join(desktop.user.path, path);
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  await click("Install the mod in Home");
  await sees("Let the mod reach Tagalong");
  assert.ok(!existsSync(inUser(".minetest/worlds/Home/worldmods")));
  await click("Make these changes");
  await sees("Installed and up to date");
  assert.ok(existsSync(inUser(".minetest/worlds/Home/worldmods/tagalong/init.lua")));
  assert.ok(Deno.readTextFileSync(inUser(".minetest/minetest.conf")).includes(`:${desktop.port}`));

  await page.getByText("Another Luanti world").click();
  await page.getByLabel("The world's folder").fill(inUser("bin"));
  await click("Install…");
  await sees("is not a Luanti world");
  await page.getByLabel("The world's folder").fill(`"${inUser("far away")}"`);
  await click("Install…");
  await sees("secure.http_mods");
  await click("Make these changes");
  await until(() => existsSync(inUser("far away/worldmods/tagalong/init.lua")));
});

Deno.test("the page outlives a reload and its host, and its link works once", async () => {
  await using desktop = scratchDesktop();
  const first = await desktop.doubleClick();
  await using browser = await openBrowser(first.address);
  const { page, click, sees } = browser;
  await sees("Welcome to Tagalong");
  assert.doesNotMatch(page.url(), /ticket/);
  const kept = await page.evaluate(
    "JSON.stringify([sessionStorage, localStorage, document.cookie])",
  );
  assert.ok(!kept.includes(readToken(desktop.home.path)));
  await page.reload();
  await sees("Welcome to Tagalong");

  const second = await desktop.doubleClick();
  await first.end();
  await click("Start the demo");
  await sees("Live");
  await second.end();
  await sees("Tagalong is not running.");
  desktop.start("serve");
  await sees("No game is connected");

  const stranger = await browser.context.newPage();
  await stranger.goto(first.address);
  await sees("Open Tagalong to get in", stranger);
});

Deno.test("a program that takes the port is not given the page's pass", async () => {
  await using bridge = startBridge();
  await using browser = await openBrowser(bridge);
  await browser.sees("Welcome to Tagalong");
  await bridge.host.close();
  const asked = [];
  await using _ = Deno.serve(
    { hostname: "127.0.0.1", port: bridge.port, onListen() {} },
    (request) => {
      if (!request.headers.has("upgrade")) return new Response();
      const { socket, response } = Deno.upgradeWebSocket(request);
      socket.onmessage = ({ data }) => {
        const [id, { type }] = JSON.parse(data);
        asked.push(type);
        socket.send(JSON.stringify([id, { value: "0".repeat(64) }]));
      };
      return response;
    },
  );
  await browser.sees("Open Tagalong to get in");
  assert.deepEqual(asked, ["prove"]);
});
