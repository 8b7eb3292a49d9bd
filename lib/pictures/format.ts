import type { Buffer } from "node:buffer";

export interface Format {
  type: string;
  /** Its first bytes, in hex. */
  start: RegExp;
  /** Whether the file goes on to its end. */
  isWhole(bytes: Buffer): boolean;
  /** Its width and height in pixels. Throws if the header is damaged. */
  sides(bytes: Buffer): number[];
}

const FORMATS: Format[] = [
  {
    type: "image/png",
    start: /^89504e470d0a1a0a/,
    isWhole: endsWith("49454e44ae426082"),
    sides: (bytes) => [bytes.readUint32BE(16), bytes.readUint32BE(20)],
  },
  { type: "image/jpeg", start: /^ffd8ff/, isWhole: endsWith("ffd9"), sides: jpegSides },
  {
    type: "image/webp",
    start: /^52494646.{8}57454250/,
    isWhole: (bytes) => bytes.readUint32LE(4) + 8 <= bytes.length,
    sides: webpSides,
  },
];

/** Which of the formats that every model API takes these bytes are in, if any. */
export function formatOf(bytes: Buffer): Format | undefined {
  return FORMATS.find(({ start }) => start.test(bytes.toString("hex", 0, 12)));
}

/** Zeros may follow: a mod often sends its whole buffer, not only the part that it filled. */
function endsWith(hex: string): Format["isWhole"] {
  return (bytes) => {
    const end = bytes.findLastIndex((byte) => byte !== 0) + 1;
    return bytes.toString("hex", Math.max(0, end - hex.length / 2), end) === hex;
  };
}

/** Steps from segment to segment until the one that starts the frame. */
function jpegSides(bytes: Buffer): number[] {
  let at = 2;
  while (![0xffc0, 0xffc1, 0xffc2].includes(bytes.readUint16BE(at))) {
    at += 2 + bytes.readUint16BE(at + 2);
  }
  return [bytes.readUint16BE(at + 7), bytes.readUint16BE(at + 5)];
}

function webpSides(bytes: Buffer): number[] {
  const kind = bytes.toString("latin1", 12, 16);
  if (kind === "VP8X") return [24, 27].map((at) => bytes.readUintLE(at, 3) + 1);
  if (kind === "VP8L") return [0, 14].map((bit) => (bytes.readUint32LE(21) >> bit & 0x3fff) + 1);
  return [26, 28].map((at) => bytes.readUint16LE(at) & 0x3fff);
}
