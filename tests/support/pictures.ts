import { encode } from "fast-png";

/** Seeded noise, which no format compresses. */
export function noise(width, height, channels = 4) {
  let seed = 1;
  const data = new Uint8Array(width * height * channels)
    .map(() => (seed = Math.imul(seed, 48271) >>> 0) >>> 24);
  return { width, height, channels, data };
}

export function noisyPng(width, height) {
  return encode(noise(width, height), { zlib: { level: 0 } });
}

/** A small PNG in base64. */
export const PICTURE = noisyPng(8, 8).toBase64();
