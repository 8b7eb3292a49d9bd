import { Buffer } from "node:buffer";
import { TagalongError } from "../errors.ts";
import { type Format, formatOf } from "./format.ts";

export interface Picture {
  mime_type: string;
  /** Base64. */
  data: string;
}

/** As base64 this leaves room for the reply's text under the 1 MB at which clients refuse it. */
const MAX_BYTES = 700_000;
/** Anthropic's API refuses a longer side once a chat holds many pictures. */
const MAX_SIDE = 2000;

/**
 * The picture in a form that every model API takes, since one that it refuses ends the whole
 * chat: labelled as what it is, and shrunk if it is too large. Throws if it is no whole picture.
 */
export async function checkedPicture({ data }: Picture): Promise<Picture> {
  const bytes = Buffer.from(data.replace(/^data:[^,]*,/, ""), "base64");
  if (!bytes.length) throw unusable("it is empty");
  const format = formatOf(bytes);
  if (!format) throw unusable("it is not a PNG, JPEG or WebP file in base64");
  if (!format.isWhole(bytes)) throw unusable("its end is missing");
  const { type } = format;
  if (longerSide(format, bytes) <= MAX_SIDE && bytes.length <= MAX_BYTES) {
    return { mime_type: type, data: bytes.toString("base64") };
  }
  if (type === "image/webp") throw unusable("it is too large, and only PNG and JPEG can be shrunk");
  const { shrinkInThread } = await import("./shrink_thread.ts");
  const jpeg = await shrinkInThread({ bytes, type, maxBytes: MAX_BYTES });
  return { mime_type: "image/jpeg", data: jpeg.toBase64() };
}

function longerSide(format: Format, bytes: Buffer): number {
  try {
    const [width, height] = format.sides(bytes);
    if (width && height) return Math.max(width, height);
  } catch { /* Reported below. */ }
  throw unusable("its header is damaged");
}

function unusable(why: string): TagalongError {
  return new TagalongError("failed", `Cannot show the picture: ${why}.`);
}
