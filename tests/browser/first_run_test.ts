import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readToken } from "../../app/home/tokens.ts";
import { startBridge } from "../support/bridge.ts";
import { openBrowser } from "../support/browser.ts";
import { scratchDesktop } from "../support/desktop.ts";
import { commandLine } from "../support/process.ts";
import { until } from "../support/time.ts";

Deno.test("first run: from a double-click to walking with the companion", async () => {
  const before = '{ "mcpServers": { "other": { "command": "x" } } }';
  await using desktop = scratchDesktop({ user: { ".cursor/mcp.json": before } });
  const settings = () => Deno.readTextFileSync(join(desktop.user.path, ".cursor/mcp.json"));
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  const tick = (name) => page.getByRole("listitem", { name }).getByRole("img", { name: "Done" });

  await click("Connect Cursor");
  await sees(/"tagalong": \{/);
  assert.equal(settings(), before, "showing a change makes none");
  await click("Make this change");
  await sees("No app has connected yet");
  assert.equal(await tick("Connect your AI").count(), 0);
  assert.deepEqual(Object.keys(JSON.parse(settings()).mcpServers).sort(), ["other", "tagalong"]);

  await click("Remove Cursor");
  await click("Make this change");
  await page.getByRole("button", { name: "Connect Cursor" }).waitFor();
  assert.deepEqual(JSON.parse(settings()), JSON.parse(before));

  await click("Add starter rules");
  await tick("Add the starter rules").waitFor();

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
  await sees("add sand", page.getByLabel("What was said"));

  await page.getByLabel("Message the AI").fill("Hello");
  await page.keyboard.press("Enter");
  const there = await x();
  await page.keyboard.press("ArrowLeft");
  await until(async () => await x() < there);

  await click("Plugins", "link");
  await click("Open folder");
  const folder = join(desktop.home.path, "commands");
  await until(() => desktop.opened().includes(folder));
  const plugin = `import { command } from "tagalong";
    export default command({ description: "Waves a hand.", run() {} });`;
  Deno.writeTextFileSync(join(folder, "wave.ts"), plugin);
  await sees("Waves a hand.");
});

Deno.test("the Luanti mod goes into a world that was found, or one that is named", async () => {
  await using desktop = scratchDesktop({
    user: { ".minetest/worlds/Home/world.mt": "", "far away/world.mt": "" },
  });
  const inUser = (path) => join(desktop.user.path, path);
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  await sees("No mod");
  await click("Install the mod in Home");
  await sees("Let the mod reach Tagalong");
  assert.ok(!existsSync(inUser(".minetest/worlds/Home/worldmods")));
  await click("Make these changes");
  await sees("Mod installed");
  assert.ok(existsSync(inUser(".minetest/worlds/Home/worldmods/tagalong/init.lua")));
  assert.ok(Deno.readTextFileSync(inUser(".minetest/minetest.conf")).includes(`:${desktop.port}`));

  await sees("Set up, not running", page.getByRole("listitem", { name: "Luanti" }));
  Deno.writeTextFileSync(inUser(".minetest/minetest.conf"), "");
  await click("Close");
  await sees("Mod not working yet");
  await sees(/Let the mod reach Tagalong.*Press Check/);
  Deno.writeTextFileSync(inUser(".minetest/worlds/Home/worldmods/tagalong/init.lua"), "-- old");
  await sees("Mod out of date");
  await click("Update the mod in Home");
  await click("Make these changes");
  await sees("Mod installed");
  await click("Remove the mod from Home");
  await click("Make these changes");
  await sees("No mod");
  await click("Close");

  await page.getByText("Another world").click();
  await click("Install…");
  await sees("Paste the world's folder first.");
  const folder = page.getByLabel("The folder of the Luanti world");
  await folder.fill(inUser("bin"));
  await click("Install…");
  await sees("is not a Luanti world");
  await folder.fill('"~/far away"');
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
  await click("Start the demo");
  await click("Bring in the companion");
  await sees("ordered: bring in the companion");
  await sees("Follow me");
  await first.end();
  // The new host's demo connects, with the companion in it.
  await until(async () => await page.getByLabel("Who did what").getByText("connected").count() > 1);
  await click("Come here");
  await sees("ordered: come to you");
  await click("End demo");
  await sees("No game is running");
  await second.end();
  await sees("Tagalong is not running.");
  desktop.start("serve");
  await page.getByText("Tagalong is not running.").waitFor({ state: "detached" });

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

Deno.test("a step is ticked by an AI that is there, and by the starter rules alone", async () => {
  const rules = [{ condition: "health < 1", action: "jump" }];
  await using desktop = scratchDesktop({
    files: { "rules/mine.jsonc": { rules } },
    user: { ".codex/config.toml": "" },
  });
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  const { page, click, sees } = browser;
  const ticks = page.getByRole("img", { name: "Done" });
  await page.getByRole("button", { name: /^Connect Codex/ }).click();
  await click("Make this change");
  await sees("No app has connected yet");
  const path = join(desktop.user.path, ".codex/config.toml");
  const header = "[mcp_servers.tagalong]\n";
  Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(header, "$&enabled = false\n"));
  await sees("Switched off");
  await sees("See your 1 rule");
  assert.equal(await ticks.count(), 0);

  const client = new Client({ name: "codex-mcp-client", version: "1" });
  await client.connect(new StdioClientTransport(commandLine(["mcp"], desktop)));
  try {
    await client.listTools();
    await sees("Connected now", page.getByRole("listitem").filter({ hasText: /^Codex/ }));
    assert.equal(await page.getByText("Connected now").count(), 1);
    assert.equal(await ticks.count(), 1);
  } finally {
    await client.close();
  }
  await ticks.waitFor({ state: "detached" });
});

Deno.test("a double-click with a broken config opens on the error, and on its fix", async () => {
  await using desktop = scratchDesktop({ files: { "config.jsonc": '{ "alow": [] }' } });
  await using browser = await openBrowser((await desktop.doubleClick()).address);
  await browser.sees(/config\.jsonc.*alow/);
  await browser.click("Open the file");
  await until(() => desktop.opened().includes(join(desktop.home.path, "config.jsonc")));
  desktop.home.write("config.jsonc", { allow: [] });
  await browser.page.getByText("Your settings need a fix").waitFor({ state: "detached" });
});
