import { parse } from "jsonc-parser";
import assert from "node:assert/strict";
import { join, relative } from "node:path";
import * as toml from "smol-toml";
import { planSetup } from "../../app/setup/plan.ts";
import { startBridge } from "../support/bridge.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";
import { addPuppet } from "../support/puppet.ts";

const PLACE = { home: 'C:\\Users\\Zoë "Z"\\タグ', port: 8765 };
const CURSOR =
  '{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t// the other one\r\n\t\t"other": { "command": "x" }, // keep\r\n\t},\r\n}\r\n';
const CODEX = "# mine\nmodel = \"x\"\n\n[mcp_servers.other] # keep\ncommand = 'C:\\x'\n";

const plan = (user, { os = "linux", remove, place = PLACE, env = {} } = {}) =>
  planSetup(place, { remove, machine: { os, user: user.path, env } });
const read = (user, name) => Deno.readTextFileSync(join(user.path, name));

function apply(changes) {
  for (const change of changes) change.apply();
  return changes.map(({ client, action }) => `${client.id} ${action}`);
}

const onlyIn = (user) => ({
  HOME: user.path,
  USERPROFILE: user.path,
  XDG_CONFIG_HOME: "",
  CODEX_HOME: "",
  CLAUDE_CONFIG_DIR: "",
  GEMINI_CLI_HOME: "",
  OPENCODE_CONFIG: "",
  OPENCODE_CONFIG_DIR: "",
  VSCODE_APPDATA: "",
  VSCODE_PORTABLE: "",
  APPDATA: "",
  LOCALAPPDATA: "",
  DENO_DIR,
});
const DENO_DIR = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
).denoDir;

Deno.test("setup registers with all seven, keeps what was there, and --remove undoes it", () => {
  const files = {
    ".config/Claude/claude_desktop_config.json": '\uFEFF{ "theme": "dark" }',
    ".claude/settings.json": "{}",
    ".codex/config.toml": CODEX,
    ".cursor/mcp.json": CURSOR,
    ".config/Code/User/settings.json": "{}",
    ".config/opencode/opencode.jsonc": '{ "mcp": { "servers": {} } }',
    ".gemini/settings.json": "",
  };
  using user = scratchHome(files);
  const ids = ["claude-desktop", "claude-code", "codex", "cursor", "vscode", "opencode", "gemini"];
  assert.deepEqual(apply(plan(user)), ids.map((id) => `${id} add`));
  assert.deepEqual(apply(plan(user)), ids.map((id) => `${id} none`));

  const desktop = JSON.parse(read(user, ".config/Claude/claude_desktop_config.json"));
  assert.deepEqual([desktop.theme, desktop.mcpServers.tagalong.args.at(-1)], ["dark", "mcp"]);
  assert.equal(
    toml.parse(read(user, ".codex/config.toml")).mcp_servers.tagalong.env.TAGALONG_HOME,
    PLACE.home,
  );
  assert.equal(parse(read(user, ".config/Code/User/mcp.json")).servers.tagalong.type, "stdio");
  assert.equal(
    parse(read(user, ".config/opencode/opencode.jsonc")).mcp.servers.tagalong.command.at(-1),
    "mcp",
  );
  const backups = [...Deno.readDirSync(join(user.path, ".cursor"))].filter(({ name }) =>
    name.endsWith(".backup")
  );
  assert.deepEqual(backups.map(({ name }) => read(user, `.cursor/${name}`)), [CURSOR]);

  assert.deepEqual(apply(plan(user, { remove: true })), ids.map((id) => `${id} remove`));
  assert.equal(read(user, ".codex/config.toml"), CODEX);
  assert.equal(read(user, ".cursor/mcp.json").replace(/\s/g, ""), CURSOR.replace(/\s/g, ""));
});

Deno.test("Claude Desktop is found on macOS, and in both places on Windows", () => {
  using user = scratchHome({
    "Library/Application Support/Claude/x": "",
    "AppData/Roaming/Claude/x": "",
    "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/x": "",
  });
  assert.deepEqual(["darwin", "windows", "linux"].map((os) => plan(user, { os }).length), [
    1,
    2,
    0,
  ]);
});

Deno.test("an update keeps the player's own flags and settings, and removal their comments", () => {
  const entry = { command: "old", args: ["mcp", "--read-only"], env: { A: "1" }, timeout: 5 };
  const text = `{ "mcpServers": { "a": {}, // first\n "tagalong": ${JSON.stringify(entry)} } }`;
  using user = scratchHome({ ".gemini/settings.json": text });
  assert.deepEqual(apply(plan(user)), ["gemini update"]);
  const { args, env, timeout } = parse(read(user, ".gemini/settings.json")).mcpServers.tagalong;
  assert.deepEqual([args.slice(-2), env.A, timeout], [["mcp", "--read-only"], "1", 5]);
  apply(plan(user, { remove: true }));
  assert.match(read(user, ".gemini/settings.json"), /"a": \{\} \/\/ first\n\s*\}/);
});

Deno.test("each client is found where its variables and its older files put it", () => {
  using user = scratchHome({
    "claude/x": "",
    "codex/x": "",
    "gemini/.gemini/x": "",
    "apps/Code/User/profiles/1a/mcp.json": "{}",
    "apps/Code/User/profiles/2b/settings.json": "{}",
    "apps/Code - Insiders/User/x": "",
    ".config/opencode/opencode.jsonc": "{}",
    "extra/opencode.json": { mcp: { tagalong: { type: "local", command: ["old"] } } },
    ".claude/.config.json": "{}",
    ".claude.json": "{}",
  });
  const found = (env) => {
    const moved = Object.entries(env).map(([name, path]) => [name, join(user.path, path)]);
    return plan(user, { env: Object.fromEntries(moved) })
      .map(({ path }) => relative(user.path, path).replaceAll("\\", "/"));
  };
  assert.deepEqual(found({}), [".claude/.config.json", ".config/opencode/opencode.jsonc"]);
  assert.deepEqual(
    found({
      CLAUDE_CONFIG_DIR: "claude",
      CODEX_HOME: "codex",
      VSCODE_APPDATA: "apps",
      OPENCODE_CONFIG_DIR: "extra",
      GEMINI_CLI_HOME: "gemini",
    }),
    [
      "claude/.claude.json",
      "codex/config.toml",
      "apps/Code/User/mcp.json",
      "apps/Code/User/profiles/1a/mcp.json",
      "apps/Code - Insiders/User/mcp.json",
      "extra/opencode.json",
      "gemini/.gemini/settings.json",
    ],
  );
});

Deno.test("an entry never has both an address and a command", () => {
  const ours = 'url = "http://127.0.0.1:8765/mcp"\nbearer_token_env_var = "T"\n';
  const header = "[mcp_servers.tagalong]\n";
  for (
    const [keys, action] of [
      [ours, "none"],
      [`${ours}command = "old"\n`, "update"],
      [`${ours.replace("8765", "1")}[mcp_servers.tagalong.http_headers]\nA = "b"\n`, "update"],
    ]
  ) {
    using user = scratchHome({ ".codex/config.toml": header + keys });
    assert.deepEqual(apply(plan(user)), [`codex ${action}`]);
    assert.deepEqual(
      Object.keys(toml.parse(read(user, ".codex/config.toml")).mcp_servers.tagalong).sort(),
      action === "none" ? ["bearer_token_env_var", "url"] : ["args", "command", "env"],
    );
  }
  const remote = { type: "http", url: "http://localhost:1/mcp", headers: { A: "b" } };
  using user = scratchHome({ ".gemini/settings.json": { mcpServers: { Tagalong: remote } } });
  apply(plan(user));
  const { mcpServers } = parse(read(user, ".gemini/settings.json"));
  assert.deepEqual(Object.values(mcpServers).map(Object.keys), [["command", "args", "env"]]);
});

Deno.test("every comment in Codex's file stays, however its entry is laid out", () => {
  const layouts = [
    `# 1\n[mcp_servers.tagalong] # 2\n# 3\ncommand = 'old' # 4\nargs = [ # 5\n  "mcp", # 6\n` +
    `  "--read-only",\n] # 7\nurl = "a#b" # 8\n\n# 9\n[mcp_servers.tagalong.env] # 10\nA = "1" # 11`,
    `[mcp_servers] # 1\ntagalong = { command = "old", args = ["mcp", "--read-only"] } # 2\n`,
    `mcp_servers.tagalong.args = ["mcp", "--read-only"] # 1\n[tui] # 2\na = 1\n`,
    `mcp_servers = { b = { command = "b" }, tagalong = { args = ["mcp", "--read-only"] } } # 1`,
    `a = """\n[mcp_servers.tagalong]\n"""\n["mcp_servers".'tagalong'] # 1\nargs = ["mcp", "--read-only"]`,
  ];
  for (const text of layouts.flatMap((it) => [it, it.replaceAll("\n", "\r\n")])) {
    using user = scratchHome({ ".codex/config.toml": text });
    const now = () => read(user, ".codex/config.toml");
    const comments = (it) => it.match(/# \d+/g);
    assert.deepEqual(apply(plan(user)), ["codex update"], text);
    assert.deepEqual(apply(plan(user)), ["codex none"]);
    assert.equal(toml.parse(now()).mcp_servers.tagalong.args.at(-1), "--read-only");
    assert.deepEqual(comments(now()), comments(text));
    if (text.includes("\r")) assert.doesNotMatch(now(), /[^\r]\n/);
    assert.deepEqual(apply(plan(user, { remove: true })), ["codex remove"]);
    assert.deepEqual(comments(now()), comments(text));
  }
});

Deno.test("an entry that is switched off is not set up", () => {
  using user = scratchHome({ ".codex/x": "", ".config/opencode/x": "", ".gemini/x": "" });
  apply(plan(user));
  const edit = (name, from, to) => user.write(name, read(user, name).replace(from, to));
  edit(".codex/config.toml", "command =", "enabled = false # for now\ncommand =");
  edit(".config/opencode/opencode.json", '"type"', '"disabled": true, "type"');
  user.write(".gemini/mcp-server-enablement.json", { tagalong: { enabled: false } });
  const changes = plan(user);
  assert.ok(changes.every(({ hasEntry }) => hasEntry));
  assert.match(changes[2].problem, /Type \/mcp enable tagalong/);
  assert.deepEqual(apply(changes), ["codex enable", "opencode enable", "gemini skip"]);
  assert.match(read(user, ".codex/config.toml"), /enabled = true # for now/);
  user.write(".gemini/mcp-server-enablement.json", {});
  assert.deepEqual(apply(plan(user)), ["codex none", "opencode none", "gemini none"]);
  edit(".gemini/settings.json", "{", '{ "mcp": { "allowed": ["other"] },');
  assert.match(plan(user)[2].problem, /"mcp.allowed" lacks "tagalong"/);
});

Deno.test("an entry follows the port back to the default one", () => {
  using user = scratchHome({ ".cursor/x": "" });
  apply(plan(user, { place: { ...PLACE, port: 9000 } }));
  assert.deepEqual(apply(plan(user)), ["cursor update"]);
  assert.doesNotMatch(read(user, ".cursor/mcp.json"), /9000/);
});

Deno.test("a file that cannot be read, edited safely or trusted with the path is left alone", () => {
  const files = {
    ".cursor/mcp.json": '{ "mcpServers": ',
    ".claude.json": '{ "mcpServers": [] }',
    ".codex/config.toml": "[mcp_servers.other\n",
    ".gemini/settings.json": "{}",
  };
  using user = scratchHome(files);
  const changes = plan(user, { place: { ...PLACE, home: "/home/$USER" } });
  assert.deepEqual(apply(changes), [
    "claude-code skip",
    "codex skip",
    "cursor skip",
    "gemini skip",
  ]);
  for (const [name, text] of Object.entries(files)) assert.equal(read(user, name), text);
});

Deno.test("doctor names each failure with its fix, and passes once they are fixed", async () => {
  using user = scratchHome({ ".cursor/mcp.json": "{}" });
  await using bridge = startBridge({
    files: { "rules/bad.jsonc": { rules: [{ condition: "health <", action: "wait" }] } },
  });
  const { game } = addPuppet(bridge.core);
  game.setFrozen(true);
  const place = { ...bridge, env: onlyIn(user) };
  const sick = await tagalong(["doctor"], place);
  assert.equal(sick.code, 1);
  for (
    const line of [
      /FAIL +AI clients.*\n.*tagalong setup/,
      /FAIL +rules.*bad.jsonc.*\n +Fix/,
      /FAIL +puppet.*\n.*Unpause/,
    ]
  ) {
    assert.match(sick.stdout, line);
  }

  assert.match((await tagalong(["setup", "--dry-run"], place)).stdout, /Cursor: add this entry/);
  assert.equal(read(user, ".cursor/mcp.json"), "{}");
  bridge.home.write("rules/bad.jsonc", { rules: [] });
  game.setFrozen(false);
  assert.equal((await tagalong(["setup"], place)).code, 0);
  const well = await tagalong(["doctor"], place);
  assert.equal(well.code, 0, well.stdout);
});

Deno.test("doctor names a mod that is out of date, or aimed at another port", async () => {
  using user = scratchHome({ "luanti/worlds/home/world.mt": "gameid = minetest\n" });
  const env = { ...onlyIn(user), MINETEST_USER_PATH: join(user.path, "luanti") };
  const place = { home: user, port: freePort(), env };
  const doctor = async (port = place.port) =>
    (await tagalong(["doctor"], { ...place, port })).stdout;
  const mistaken = await tagalong(["install-mod", "luanti", "--game", user.path], place);
  assert.match(mistaken.stderr, /takes no --game/);
  assert.equal((await tagalong(["install-mod", "luanti"], place)).code, 0);
  assert.match(await doctor(), /ok +Luanti \(home\): the mod is up to date/);
  assert.match(await doctor(freePort()), /FAIL +Luanti \(home\): .*\n +Fix: Press Check/);
  user.write("luanti/worlds/home/worldmods/tagalong/init.lua", "-- older");
  assert.match(await doctor(), /FAIL +Luanti \(home\): .* out of date\n +Fix: Press Update/);
});

Deno.test("doctor points at the line of a broken config", async () => {
  using home = scratchHome({ "config.jsonc": '{\n  "allow": console\n}' });
  const { code, stdout } = await tagalong(["doctor"], {
    home,
    port: freePort(),
    env: onlyIn(home),
  });
  assert.equal(code, 1);
  assert.match(stdout, /FAIL +config: .*config.jsonc:2:12/);
});
