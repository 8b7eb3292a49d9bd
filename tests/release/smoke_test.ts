// Runs a built file as a player would: alone in an empty folder, with nothing else installed.
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { join } from "node:path";
import { VERSION } from "../../app/version.ts";
import { BUILT, NAME } from "../support/built.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { askingMcp, newClient } from "../support/process.ts";
import { RawMod } from "../support/raw_mod.ts";

const PLUGIN = `import { command, z } from "tagalong";
enum Scale { Percent = 100 }
export default command({
  description: "Health as a share.",
  input: { peek: z.string().optional() },
  async run({ peek }, { game }): Promise<number | string> {
    if (peek) return await Deno.readTextFile(peek);
    return (await game.state()).health! / Scale.Percent;
  },
});`;

function install() {
  const user = scratchHome(
    { "home/commands/share.ts": PLUGIN, ".cursor/mcp.json": "{}" },
    "tagalong é #",
  );
  const command = join(user.path, "downloads", NAME);
  Deno.mkdirSync(join(user.path, "downloads"));
  Deno.copyFileSync(BUILT, command);
  if (Deno.build.os !== "windows") Deno.chmodSync(command, 0o755);
  const port = freePort();
  const env = {
    PATH: join(user.path, "downloads"),
    HOME: user.path,
    USERPROFILE: user.path,
    TEMP: user.path,
    SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "",
    TAGALONG_HOME: join(user.path, "home"),
    TAGALONG_PORT: `${port}`,
  };
  async function run(...args) {
    const { code, stdout, stderr } = await new Deno.Command(command, {
      args,
      env,
      clearEnv: true,
      cwd: user.path,
    }).output();
    assert.equal(code, 0, new TextDecoder().decode(stderr));
    return new TextDecoder().decode(stdout);
  }
  return { ...user, command, env, url: `http://127.0.0.1:${port}`, run };
}

Deno.test("it gives its version, runs the demo and carries the mod", async () => {
  using user = install();
  assert.equal((await user.run("--version")).trim(), VERSION);
  assert.match(await user.run("demo"), /heal/i);
  user.write("luanti/worlds/home/world.mt", "gameid = minetest\n");
  await user.run("install-mod", "luanti", "--world", join(user.path, "luanti/worlds/home"));
  assert.ok(Deno.statSync(join(user.path, "luanti/worlds/home/worldmods/tagalong/init.lua")).size);
});

Deno.test("the entry that setup writes serves MCP, a sandboxed plugin and the dashboard", async () => {
  using user = install();
  await user.run("setup");
  const entry =
    JSON.parse(Deno.readTextFileSync(join(user.path, ".cursor/mcp.json"))).mcpServers.tagalong;
  assert.equal(Deno.realPathSync(entry.command), Deno.realPathSync(user.command));

  const client = newClient("2025");
  await client.connect(
    new StdioClientTransport({ ...entry, env: { ...user.env, ...entry.env }, cwd: user.path }),
  );
  await using ai = askingMcp(client, "2025");
  await RawMod.connect(user.url);
  assert.equal(await ai.json("share", {}), 1);
  assert.match(await ai.text("run_script", { code: "return 6 * (7 as number)" }), /42/);
  const peek = await ai.call("share", { peek: join(user.env.TAGALONG_HOME, "state", "token") });
  assert.match(peek.content[0].text, /^\[forbidden\]/);
  assert.match(await user.run("status"), /"games"/);
  assert.match(await (await fetch(user.url)).text(), /<title>Tagalong/);
});
