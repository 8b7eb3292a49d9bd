import assert from "node:assert/strict";
import { join } from "node:path";
import { programFor } from "../../app/games/launch_program.ts";
import { LAUNCH } from "../../app/games/launch_settings.ts";
import { scratchHome } from "../support/home.ts";

const program = (launch, machine) => programFor(LAUNCH.parse(launch), {}, { env: {}, ...machine });

Deno.test("a store's game is opened by its address, with no shell", () => {
  assert.deepEqual(program({ steam: 294100 }, { os: "linux" }), {
    command: "xdg-open",
    args: ["steam://rungameid/294100"],
    env: {},
  });
  assert.deepEqual(program({ epic: "a%3Ab" }, { os: "windows" }).args, [
    "url.dll,FileProtocolHandler",
    "com.epicgames.launcher://apps/a%3Ab?action=launch&silent=true",
  ]);
});

Deno.test("a Steam game's command is found in whichever library has it", () => {
  using user = scratchHome({
    "other/steamapps/appmanifest_294100.acf":
      '"AppState"\r\n{\r\n\t"installdir"\t\t"RimWorld"\r\n}',
    "other/steamapps/common/RimWorld/Rim.exe": "",
  });
  const library = join(user.path, "other");
  user.write(
    ".steam/steam/steamapps/libraryfolders.vdf",
    `"libraryfolders"\n{\n\t"1"\n\t{\n\t\t"path"\t\t${JSON.stringify(library)}\n\t}\n}`,
  );
  const machine = { os: "linux", user: user.path };
  const { command, env } = program({ steam: 294100, command: "Rim.exe" }, machine);
  assert.equal(command, join(library, "steamapps", "common", "RimWorld", "Rim.exe"));
  assert.deepEqual(env, { SteamAppId: "294100", SteamGameId: "294100" });
  assert.throws(() => program({ steam: 7, command: "a" }, machine), /No Steam library .* 7\./);
});
