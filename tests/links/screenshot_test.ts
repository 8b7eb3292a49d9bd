import { encode } from "fast-png";
import jpeg from "jpeg-js";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { imageResult, readImageFile } from "../../links/screenshot.ts";
import { scratchHome } from "../support/home.ts";
import { noise, noisyPng } from "../support/pictures.ts";

async function shown(picture) {
  const { image } = await imageResult(picture);
  assert.ok(image.data.length < 950_000);
  return jpeg.decode(Buffer.from(image.data, "base64"));
}

Deno.test("a small picture passes untouched", async () => {
  const data = Buffer.from(noisyPng(8, 8)).toString("base64");
  assert.deepEqual(await imageResult(data), { image: { mime_type: "image/png", data } });
});

Deno.test("even noise ends up under 1 MB, in its own proportions", async () => {
  for (const picture of [noisyPng(1200, 1200), jpeg.encode(noise(700, 700), 100).data]) {
    const { width, height } = await shown(picture);
    assert.equal(width, height);
  }
});

Deno.test("colours survive shrinking from every kind of PNG", async () => {
  const size = { width: 3200, height: 250 };
  const filled = (Type, pixel) =>
    new Type(3200 * 250 * pixel.length).map((_, i) => pixel[i % pixel.length]);
  const kinds = [
    [{ channels: 3, data: filled(Uint8Array, [200, 100, 0]) }, [200, 100, 0]],
    [{ channels: 1, depth: 16, data: filled(Uint16Array, [0x8000]) }, [128, 128, 128]],
    [{ channels: 1, palette: [[0, 0, 0], [0, 90, 250]], data: filled(Uint8Array, [1]) }, [
      0,
      90,
      250,
    ]],
  ];
  for (const [kind, colour] of kinds) {
    const { width, data } = await shown(encode({ ...size, ...kind }, { zlib: { level: 0 } }));
    assert.equal(width, 1568);
    for (const i of [0, 1, 2]) assert.ok(Math.abs(data[i] - colour[i]) < 5, `${data[i]}`);
  }
});

Deno.test("a picture that claims to be vast is not decoded", async () => {
  const png = Buffer.from(noisyPng(500, 500));
  png.writeUint32BE(100_000, 16);
  await assert.rejects(imageResult(png), /over 40 million pixels/);
});

Deno.test("a path is read only if it leads to a whole picture in a regular file", async () => {
  using folder = scratchHome({
    "secret.png": "a password, not a picture",
    "d.png/x": "",
    "n.txt": "",
  });
  const at = (name) => join(folder.path, name);
  const refused = (path, why) => assert.rejects(readImageFile(path, { waitMs: 0 }), why);
  const png = noisyPng(8, 8);
  Deno.writeFileSync(at("half.png"), png.subarray(0, 100));
  Deno.writeFileSync(at("huge.png"), png);
  Deno.truncateSync(at("huge.png"), 64 * 1024 * 1024 + 1);
  await refused(undefined, /not an absolute path/);
  await refused("shot.png", /not an absolute path/);
  await refused(`/${at("half.png")}`, /not an absolute path/);
  await refused(at("n.txt"), /not named/);
  await refused(at("secret.png"), /not a PNG or a JPEG/);
  await refused(at("d.png"), /not a regular file/);
  await refused(at("huge.png"), /over 67108864 bytes/);
  await refused(at("half.png"), /unfinished/);
  const reading = readImageFile(at("late.png"));
  await Deno.writeFile(at("late.png"), png);
  assert.deepEqual([...await reading], [...png]);
});

Deno.test("a picture is shrunk off the event loop", async () => {
  let turns = 0;
  const timer = setInterval(() => turns++);
  const png = noisyPng(1200, 1200);
  await imageResult(png);
  turns = 0;
  await imageResult(png).finally(() => clearInterval(timer));
  assert.ok(turns > 2, `${turns} turns`);
});
