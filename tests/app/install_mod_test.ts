import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { planInstall } from "../../games/luanti/install/plan.ts";
import { chooseTarget } from "../../games/install_target.ts";
import { findWorlds } from "../../games/luanti/install/worlds.ts";
import { MOD_FILES } from "../../bridge-plugin/luanti/mod.ts";
import { scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";

const SETTINGS = "secure.http_mods = tagalong\nchat_log_level = none\n";

function player(conf) {
  const home = scratchHome({ ".minetest/worlds/Home é/world.mt": "gameid = minetest\n" });
  const config = join(home.path, ".minetest/minetest.conf");
  if (conf !== undefined) Deno.writeFileSync(config, new Uint8Array(Buffer.from(conf)));
  const world = join(home.path, ".minetest/worlds/Home é");
  return { ...home, world, config, conf: () => Buffer.from(Deno.readFileSync(config)).toString() };
}

Deno.test("every file of the mod is embedded", () => {
  const folder = fileURLToPath(new URL("../../bridge-plugin/luanti/tagalong", import.meta.url));
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name.replaceAll("\\", "/"), Deno.readTextFileSync(join(folder, name))]);
  assert.deepEqual(MOD_FILES, Object.fromEntries(files));
});

Deno.test("install-mod finds the only world, and a second run changes nothing", async () => {
  using home = player("name = me\n");
  const env = { HOME: home.path, LUANTI_USER_PATH: join(home.path, ".minetest") };
  const install = () => tagalong(["install-mod", "luanti"], { home, port: 4321, env });
  const first = await install();
  assert.equal(first.code, 0, first.stderr);
  assert.ok(existsSync(join(home.world, "worldmods/tagalong/init.lua")));
  assert.equal(
    home.conf(),
    `name = me\n${SETTINGS}tagalong.url = http://127.0.0.1:4321\n`,
  );
  assert.equal(Deno.readTextFileSync(first.stdout.match(/Backup: (.*)/)[1]), "name = me\n");
  const files = readdirSync(home.path, { recursive: true });
  assert.match((await install()).stdout, /is up to date/);
  assert.deepEqual(readdirSync(home.path, { recursive: true }), files);
});

Deno.test("settings are edited as Luanti reads them, and the rest is kept", () => {
  const ours = "secure.http_mods = tagalong\n";
  const kept = (text) => [text, text + ours];
  const cases = [
    [undefined, ours],
    ["a = 1", `a = 1\n${ours}`],
    ["secure.http_mods =\n", ours],
    [
      "\uFEFF# é\r\nsecure.http_mods=x, y,\r\n",
      "\uFEFF# é\r\nsecure.http_mods = x, y,tagalong\r\n",
    ],
    [`${ours}secure.http_mods = x\n`, `${ours}secure.http_mods = x,tagalong\n`],
    ["secure.http_mods = tagalong2\n", "secure.http_mods = tagalong2,tagalong\n"],
    [" secure.http_mods = a, tagalong \n", " secure.http_mods = a, tagalong \n"],
    kept(`# ${ours}`),
    kept("chat_log_level = warning\n"),
    kept(`motd = """\n${ours}"""\n`),
    kept(`noise = {\n\t${ours}}\n`),
    kept("tagalong.url = http://elsewhere:1\n"),
    ["tagalong.url = http://127.0.0.1:1\n", `tagalong.url = http://127.0.0.1:8765\n${ours}`],
  ];
  for (const [before, after] of cases) {
    using home = player(before);
    planInstall(home.world, { port: 8765 }).apply();
    assert.equal(home.conf().replace(/chat_log_level = none\r?\n$/, ""), after);
    assert.deepEqual(planInstall(home.world, { port: 8765 }).changes, []);
  }
});

Deno.test("a settings file that cannot be edited safely stops the whole install", () => {
  for (const conf of [Buffer.from("a = 1", "utf16le"), Buffer.from([0xe9]), "noise = {\n"]) {
    using home = player(conf);
    assert.throws(() => planInstall(home.world, { port: 8765 }), /Nothing was changed/);
  }
});

Deno.test("an update replaces the mod whole, and keeps the old copy", () => {
  using home = player();
  home.write(".minetest/worlds/Home é/worldmods/tagalong/old.lua", "mine");
  const [backup] = planInstall(home.world, { port: 8765 }).apply();
  assert.equal(Deno.readTextFileSync(join(backup, "old.lua")), "mine");
  assert.deepEqual(readdirSync(join(home.world, "worldmods")), ["tagalong"]);
  assert.ok(!existsSync(join(home.world, "worldmods/tagalong/old.lua")));
});

Deno.test("a server's world elsewhere needs its settings file named", () => {
  using home = scratchHome({ "world/world.mt": "", "photos/cat.png": "" });
  const world = join(home.path, "world"), config = join(home.path, "server.conf");
  assert.ok(planInstall(world, { port: 8765 }).notes.at(-1).endsWith("http_mods = tagalong"));
  planInstall(world, { port: 8765, config }).apply();
  assert.equal(Deno.readTextFileSync(config), SETTINGS);
  Deno.mkdirSync(join(home.path, "empty"));
  for (const name of ["photos", "empty"]) {
    assert.throws(() => planInstall(join(home.path, name), { port: 1 }), /not a Luanti world/);
  }
});

Deno.test("with Debian's server, the file that the server reads is the one edited", () => {
  for (const conf of ["minetest/minetest.conf", "luanti/default.conf"]) {
    using home = player();
    home.write(`etc/${conf}`, "port = 1\n");
    home.write(".minetest/worlds/Home é/map_meta.txt", "");
    const machine = { os: "linux", user: home.path, env: {} }, etc = join(home.path, "etc");
    const plan = () => planInstall(home.world, { port: 8765 }, machine, etc);
    plan().apply();
    assert.equal(Deno.readTextFileSync(join(etc, conf)), "port = 1\nsecure.http_mods = tagalong\n");
    assert.ok(!existsSync(home.config));

    home.write(".minetest/minetest.conf", "");
    assert.ok(plan().notes.at(-1).includes(join(etc, conf)));
    plan().apply();
    assert.equal(home.conf(), SETTINGS);
  }
});

Deno.test("a proxy that would capture the mod's requests is named", () => {
  using home = player();
  const notes = (env) =>
    planInstall(home.world, { port: 8765 }, { os: "darwin", user: home.path, env }).notes.join();
  assert.match(notes({ http_proxy: "http://proxy" }), /http_proxy.*no_proxy/);
  assert.doesNotMatch(notes({ http_proxy: "http://proxy", no_proxy: "a, localhost" }), /proxy/);
});

Deno.test("removing undoes an install, once no other world needs the settings", () => {
  using home = player("secure.http_mods = x\n");
  home.write(".minetest/worlds/other/world.mt", "");
  const other = join(home.world, "../other"), before = home.conf();
  const machine = { os: "darwin", user: home.path, env: {} };
  const plan = (world, remove) => planInstall(world, { port: 1, remove }, machine);
  assert.match(plan(other).changes[1], /error messages in the chat/);
  for (const world of [home.world, other]) plan(world).apply();
  assert.deepEqual(plan(home.world, true).apply(), []);
  assert.deepEqual(readdirSync(join(home.world, "worldmods")), []);
  assert.match(home.conf(), /x,tagalong/);

  home.write(".minetest/worlds/other/worldmods/tagalong/mine.lua", "mine");
  const [backup] = plan(other, true).apply();
  assert.equal(Deno.readTextFileSync(join(backup, "mine.lua")), "mine");
  assert.equal(home.conf(), before);
  assert.deepEqual(plan(other, true).changes, []);
});

Deno.test("a world has the name that Luanti shows, wherever Luanti is told to look", () => {
  using home = scratchHome({
    ".minetest/worlds/world_M__/world.mt": "gameid = minetest\r\nworld_name = Mój świat\r\n",
    ".minetest/world/map_meta.txt": "",
    ".minetest/minetest.conf": "",
    "saves/far/world.mt": "",
  });
  const env = { LUANTI_WORLD_PATH: join(home.path, "saves") };
  const machine = { os: Deno.build.os, user: home.path, env };
  env.LUANTI_USER_PATH = join(home.path, ".minetest");
  const worlds = findWorlds(machine);
  assert.deepEqual(worlds.map(({ name }) => name), ["Mój świat", "world", "far"]);
  for (const { path } of worlds) {
    const { changes } = planInstall(path, { port: 8765 }, machine);
    assert.ok(changes[1].endsWith(join(home.path, ".minetest/minetest.conf")));
  }
});

Deno.test("worlds are found on each system, and chosen by name", () => {
  using home = scratchHome(Object.fromEntries([
    ".minetest/worlds/plain",
    ".var/app/org.luanti.luanti/.minetest/worlds/flatpak",
    "Library/Application Support/minetest/worlds/mac",
    "AppData/Roaming/Minetest/worlds/installed",
    "Downloads/luanti-5.10.0-win64/luanti-5.10.0-win64/worlds/zip",
    "OneDrive/Desktop/Luanti/worlds/synced",
  ].map((folder) => [`${folder}/world.mt`, ""])));
  const on = (os) => findWorlds({ os, user: home.path, env: { SystemDrive: home.path } });
  const names = (os) => on(os).map(({ name }) => name);
  assert.deepEqual(names("linux"), ["plain", "flatpak"]);
  assert.deepEqual(names("darwin"), ["mac"]);
  assert.deepEqual(names("windows"), ["installed", "synced", "zip"]);
  assert.equal(chooseTarget("Flatpak", on("linux"), "world"), on("linux")[1].path);
  assert.throws(
    () => chooseTarget(undefined, on("linux"), "world"),
    /Choose a world[^]*plain[^]*flatpak/,
  );
  assert.throws(() => chooseTarget("plane", on("linux"), "world"), /Did you mean "plain"/);
  assert.throws(() => chooseTarget(undefined, [], "world"), /Found no world/);
});
