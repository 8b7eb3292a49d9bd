import { Resvg } from "@resvg/resvg-js";
import { Buffer } from "node:buffer";
import SVG from "../app/dashboard/page/icon.svg" with { type: "text" };

/** The dashboard's icon as an .ico file of one PNG, from which `deno compile` makes the smaller sizes. */
export function windowsIcon(): Uint8Array {
  const png = new Resvg(SVG, { fitTo: { mode: "width", value: 256 } }).render().asPng();
  const head = Buffer.alloc(22);
  head.writeUInt16LE(1, 2); // An icon, not a cursor.
  head.writeUInt16LE(1, 4); // One picture. Its width and height stay 0, which means 256.
  head.writeUInt16LE(1, 10); // Colour planes.
  head.writeUInt16LE(32, 12); // Bits a pixel.
  head.writeUInt32LE(png.length, 14);
  head.writeUInt32LE(head.length, 18);
  return Buffer.concat([head, png]);
}
