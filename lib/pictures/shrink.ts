import { convertIndexedToRgb, decode } from "fast-png";
import jpeg from "jpeg-js";

/** Models are shown no more than this along the longer side. */
const LONGEST_SIDE = 1568;
/** An 8K screen has 33. */
const MAX_MEGAPIXELS = 40;
const QUALITY = 80;

interface Pixels {
  width: number;
  height: number;
  /** 1 or 2 for grey, 3 or 4 for colour; the even ones end with alpha. */
  channels: number;
  data: ArrayLike<number>;
}

/** A PNG or a JPEG as a JPEG of at most `maxBytes`. */
export function shrink(bytes: Uint8Array, type: string, maxBytes: number): Uint8Array {
  const pixels = type === "image/png" ? decodePng(bytes) : decodeJpeg(bytes);
  let scale = Math.min(1, LONGEST_SIDE / Math.max(pixels.width, pixels.height));
  while (true) {
    const { data } = jpeg.encode(resize(pixels, scale), QUALITY);
    if (data.length <= maxBytes) return data;
    scale *= 0.9 * Math.sqrt(maxBytes / data.length);
  }
}

function decodeJpeg(bytes: Uint8Array): Pixels {
  const options = { formatAsRGBA: false, maxResolutionInMP: MAX_MEGAPIXELS };
  return { ...jpeg.decode(bytes, options), channels: 3 };
}

function decodePng(bytes: Uint8Array): Pixels {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (header.getUint32(16) * header.getUint32(20) > MAX_MEGAPIXELS * 1e6) {
    throw new Error(`it has over ${MAX_MEGAPIXELS} million pixels.`);
  }
  const png = decode(bytes);
  if (png.palette) {
    return { ...png, channels: png.palette[0].length, data: convertIndexedToRgb(png) };
  }
  if (png.depth < 8) {
    const white = 2 ** png.depth - 1;
    const palette = Array.from({ length: white + 1 }, (_, level) => [level * 255 / white]);
    return { ...png, data: convertIndexedToRgb({ ...png, palette }) };
  }
  return png.depth === 16 ? { ...png, data: png.data.map((value) => value >> 8) } : png;
}

/** Each new pixel is the mean of those it covers, which keeps small text legible. Alpha is lost. */
function resize(from: Pixels, scale: number): jpeg.RawImageData<Uint8Array> {
  const { channels, data: source } = from;
  const [green, blue] = channels < 3 ? [0, 0] : [1, 2];
  const [width, height] = [from.width, from.height].map((side) => Math.ceil(side * scale));
  const columns = edges(from.width, width), rows = edges(from.height, height);
  const data = new Uint8Array(width * height * 4);
  for (let y = 0, out = 0; y < height; y++) {
    for (let x = 0; x < width; x++, out += 4) {
      let r = 0, g = 0, b = 0, count = 0;
      for (let row = rows[y]; row < rows[y + 1]; row++) {
        for (let column = columns[x]; column < columns[x + 1]; column++, count++) {
          const at = (row * from.width + column) * channels;
          r += source[at];
          g += source[at + green];
          b += source[at + blue];
        }
      }
      data[out] = r / count;
      data[out + 1] = g / count;
      data[out + 2] = b / count;
    }
  }
  return { width, height, data };
}

/** Where each of `parts` nearly equal stretches of `length` begins, and where the last ends. */
function edges(length: number, parts: number): Int32Array {
  return Int32Array.from({ length: parts + 1 }, (_, i) => Math.floor(i * length / parts));
}
