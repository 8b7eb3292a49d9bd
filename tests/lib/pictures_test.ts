import { encode } from "fast-png";
import jpeg from "jpeg-js";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { checkedPicture } from "../../lib/pictures/mod.ts";
import { noise, noisyPng } from "../support/pictures.ts";

function checked(bytes) {
  return checkedPicture({ mime_type: "image/png", data: bytes.toBase64() });
}

async function shown(picture) {
  const image = await checked(picture);
  assert.ok(image.data.length < 950_000);
  return jpeg.decode(Buffer.from(image.data, "base64"));
}

Deno.test("a small picture passes untouched", async () => {
  const data = Buffer.from(noisyPng(8, 8)).toString("base64");
  assert.deepEqual(await checked(noisyPng(8, 8)), { mime_type: "image/png", data });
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
  await assert.rejects(checked(png), /over 40 million pixels/);
});

Deno.test("a picture is shrunk off the event loop", async () => {
  let turns = 0;
  const timer = setInterval(() => turns++);
  const png = noisyPng(1200, 1200);
  await checked(png);
  turns = 0;
  await checked(png).finally(() => clearInterval(timer));
  assert.ok(turns > 2, `${turns} turns`);
});

Deno.test("a wrong label is corrected, and a data URL or loose base64 is tidied", async () => {
  const data = jpeg.encode(noise(8, 8)).data.toBase64();
  for (const given of [data, `data:image/jpg;base64,${data}`, data.replace(/.{76}/g, "$&\r\n")]) {
    const picture = await checkedPicture({ mime_type: "image/jpg", data: given });
    assert.deepEqual(picture, { mime_type: "image/jpeg", data });
  }
  const webp = Buffer.from("RIFF\x12\0\0\0WEBPVP8L\x06\0\0\0\x2f\0\0\0\0\0", "latin1");
  assert.equal((await checked(Buffer.concat([webp, Buffer.alloc(8)]))).mime_type, "image/webp");
});

Deno.test("a picture of few bytes but many pixels is shrunk", async () => {
  const white = new Uint8Array(2560 / 8 * 16).fill(255);
  const png = encode({ width: 2560, height: 16, channels: 1, depth: 1, data: white });
  const { width, data } = await shown(png);
  assert.equal(width, 1568);
  assert.ok(data[0] > 250);
});

Deno.test("what is not a whole picture is refused, with the cause", async () => {
  const png = Buffer.from(noisyPng(8, 8));
  await assert.rejects(checked(Buffer.alloc(0)), /it is empty/);
  await assert.rejects(checked(Buffer.from("<svg/>")), /not a PNG, JPEG or WebP/);
  await assert.rejects(checked(png.subarray(0, 100)), /end is missing/);
  await assert.rejects(checked(jpeg.encode(noise(8, 8)).data.subarray(0, -9)), /end is missing/);
  await assert.rejects(checked(Buffer.from(png).fill(0, 16, 24)), /header is damaged/);
  assert.equal((await checked(Buffer.concat([png, Buffer.alloc(99)]))).mime_type, "image/png");
});
