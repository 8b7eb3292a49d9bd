import { basename } from "node:path";
import type { Fields } from "../../lib/json.ts";
import type { Order } from "../../core/orders/order.ts";
import { readPicture } from "../picture_file.ts";

/** Runs one of RimBridgeServer's tools that save a picture, and adds the picture to its result. */
export async function takePicture(
  { action, parameters }: Order,
  call: (parameters: Fields) => Promise<unknown>,
): Promise<Fields> {
  // Under a name in use, the mod would overwrite a file and answer with the old picture.
  const fileName = `${parameters.fileName ?? "tagalong"}_${crypto.randomUUID().slice(0, 8)}`;
  const passing = action.name === "screenshot";
  const extras = passing ? { includeTargets: false } : {};
  const result = await call({ ...parameters, ...extras, fileName }) as Fields | null;
  const image = await readPicture(result?.path);
  const path = result!.path as string;
  if (passing && basename(path) === `${fileName}.png`) await Deno.remove(path).catch(() => {});
  return { ...passing ? {} : result, image };
}
