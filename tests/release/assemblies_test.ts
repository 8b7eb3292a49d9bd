import { decode } from "fast-png";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { windowsIcon } from "../../release/icon.ts";
import { BUILT } from "../support/built.ts";
import { scratchHome } from "../support/home.ts";

Deno.test("the built file carries the compiled Casualties Unknown mod", () => {
  using game = scratchHome({ "CasualtiesUnknown_Data/app.info": "" });
  const env = { ...Deno.env.toObject(), TAGALONG_HOME: game.path, XDG_CACHE_HOME: game.path };
  execFileSync(BUILT, ["install-mod", "casualties", "--game", game.path], { env, cwd: game.path });
  for (const name of ["Tagalong", "Tagalong.BepInEx", "Tagalong.Casualties"]) {
    const bytes = Deno.readFileSync(join(game.path, `BepInEx/plugins/Tagalong/${name}.dll`));
    assert.equal(String.fromCharCode(bytes[0], bytes[1]), "MZ");
  }
});

Deno.test("the Windows icon holds the dashboard's, at 256 pixels with transparency", () => {
  const icon = windowsIcon();
  const { width, channels, data } = decode(icon.subarray(icon.readUInt32LE(18)));
  const pixel = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1))];
  assert.deepEqual([width, channels, pixel(0, 0)[3]], [256, 4, 0]);
  assert.deepEqual(pixel(200, 200), [0xf2, 0xa3, 0x3c, 255]);
});
