import assert from "node:assert/strict";
import { join } from "node:path";
import { readPicture } from "../../links/picture_file.ts";
import { scratchHome } from "../support/home.ts";
import { noisyPng } from "../support/pictures.ts";

Deno.test("a path is read only if it leads to a whole picture in a regular file", async () => {
  using folder = scratchHome({
    "secret.png": "a password, not a picture",
    "d.png/x": "",
    "n.txt": "",
  });
  const at = (name) => join(folder.path, name);
  const refused = (path, why) => assert.rejects(readPicture(path, { waitMs: 0 }), why);
  const png = noisyPng(8, 8);
  Deno.writeFileSync(at("half.png"), png.subarray(0, 100));
  Deno.writeFileSync(at("huge.png"), png);
  Deno.truncateSync(at("huge.png"), 64 * 1024 * 1024 + 1);
  await refused(undefined, /not an absolute path/);
  await refused("shot.png", /not an absolute path/);
  await refused("//localhost/share/half.png", /not an absolute path/);
  await refused(at("n.txt"), /not named/);
  await refused(at("secret.png"), /not a PNG or a JPEG/);
  await refused(at("d.png"), /not a regular file/);
  await refused(at("huge.png"), /over 67108864 bytes/);
  await refused(at("half.png"), /unfinished/);
  const reading = readPicture(at("late.png"));
  await Deno.writeFile(at("late.png"), png);
  assert.deepEqual(await reading, { mime_type: "image/png", data: png.toBase64() });
});
