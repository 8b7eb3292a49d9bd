import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import installer from "../../games/casualties/install.ts";
import { buildGame } from "../support/casualties_game.ts";
import { scratchHome } from "../support/home.ts";
import { tagalong } from "../support/process.ts";

await buildGame();

const GAME = "second drive é/steamapps/common/Casualties Unknown Demo";
const MOD = `${GAME}/BepInEx/plugins/Tagalong`;
const SETTINGS = `${GAME}/BepInEx/config/tagalong.casualties.cfg`;
const BEPINEX = { [`${GAME}/BepInEx/core/BepInEx.dll`]: "", [`${GAME}/winhttp.dll`]: "" };

/** A user whose game is in a second Steam library, and a way to run install-mod as them. */
function player(files = {}) {
  const user = scratchHome({
    [`${GAME}/CasualtiesUnknown_Data/app.info`]: "",
    [`${GAME}/CasualtiesUnknown.exe`]: "",
    ".local/share/Steam/steamapps/common/Other Game/Other_Data/app.info": "",
    ...files,
  });
  const libraries = [".local/share/Steam", "second drive é", "unplugged"]
    .map((it, i) => `\t"${i}"\r\n\t{\r\n\t\t"path"\t\t"${join(user.path, it)}"\r\n\t}\r\n`);
  user.write(
    ".local/share/Steam/steamapps/libraryfolders.vdf",
    `"libraryfolders"\r\n{\r\n${libraries.join("")}}`,
  );
  const env = { HOME: user.path, XDG_DATA_HOME: "", DENO_DIR };
  return {
    ...user,
    at: (path) => join(user.path, path),
    state: () => installer.find({ os: "linux", user: user.path, env: {} }).map((it) => it.mod),
    async install(args = [], port = 8765) {
      const { stdout, stderr } = await tagalong(["install-mod", "casualties", ...args], {
        home: user,
        port,
        env,
      });
      return stdout + stderr;
    },
  };
}

const { denoDir: DENO_DIR } = JSON.parse(
  new TextDecoder().decode(
    new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout,
  ),
);

Deno.test("install-mod finds the game in a Steam library, installs, updates and removes", async () => {
  using user = player(BEPINEX);
  assert.deepEqual(user.state(), ["absent"]);
  const said = await user.install();
  assert.match(said, /Install the mod[^]*WINEDLLOVERRIDES[^]*F8 is Stop/);
  assert.doesNotMatch(said, /Download|Delete|port/);
  assert.deepEqual(user.state(), ["current"]);
  assert.match(await user.install(), /up to date/);

  user.write(`${MOD}/Tagalong.dll`, "an older one");
  user.write(`${MOD}/notes.txt`, "the player's own");
  assert.deepEqual(user.state(), ["outdated"]);
  assert.match(await user.install(["--game", user.at(GAME)]), /Update the mod/);
  assert.deepEqual(user.state(), ["current"]);

  assert.match(await user.install(["--remove"]), /Remove the mod/);
  assert.deepEqual([user.state(), readdirSync(user.at(MOD))], [["absent"], ["notes.txt"]]);
});

Deno.test("it says what to do about a missing BepInEx, BepInEx 6 and the public mod", () => {
  const cases = [
    [{}, /until it has BepInEx\. Download/],
    [{ [`${GAME}/BepInEx/core/BepInEx.dll`]: "" }, /winhttp\.dll/],
    [{ [`${GAME}/BepInEx/core/BepInEx.Core.dll`]: "" }, /BepInEx 6/],
    [{ ...BEPINEX, [`${GAME}/BepInEx/plugins/cu/CU-MCP-Mod.dll`]: "" }, /Delete .*CU-MCP-Mod\.dll/],
    [{ ...BEPINEX, [`${GAME}/BepInEx/plugins/Tagalong.dll`]: "" }, /another copy/],
  ];
  for (const [files, advice] of cases) {
    using user = player(files);
    assert.match(installer.plan(user.at(GAME), { port: 8765 }).notes.join("\n"), advice);
    assert.ok(!existsSync(user.at(MOD)), "a plan writes nothing");
  }
});

Deno.test("it points the mod at another port, and keeps the rest of its settings", () => {
  const saved = (address) =>
    `\uFEFF[Keys]\r\nStop = F10\r\n\r\n[Tagalong]\r\n## Where\r\nAddress = ${address}\r\n`;
  for (
    const [before, after] of [
      ["", "http://127.0.0.1:9000"],
      ["http://127.0.0.1:8000", "http://127.0.0.1:9000"],
      ["http://127.0.0.1:8000/token", "http://127.0.0.1:8000/token"],
    ]
  ) {
    using user = player({ [SETTINGS]: saved(before) });
    installer.plan(user.at(GAME), { port: 9000 }).apply();
    assert.deepEqual(Deno.readFileSync(user.at(SETTINGS)), new TextEncoder().encode(saved(after)));
  }
});

Deno.test("it refuses a folder that is not the game's", async () => {
  using user = player();
  assert.match(await user.install(["--game", user.path]), /not the game's folder/);
});

Deno.test("a missing BepInEx is an obstacle, before the mod is installed and after", () => {
  using user = player();
  const obstacles = () => installer.plan(user.at(GAME), { port: 8765 }).obstacles;
  assert.match(obstacles().join(), /until it has BepInEx.*https:/);
  installer.plan(user.at(GAME), { port: 8765 }).apply();
  assert.equal(obstacles().length, 1);
  for (const [path, text] of Object.entries(BEPINEX)) user.write(path, text);
  assert.deepEqual(obstacles(), []);
});
