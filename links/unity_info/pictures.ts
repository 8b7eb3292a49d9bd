import { join } from "node:path";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { readPicture } from "../picture_file.ts";
import type { Ask, Handler } from "./handler.ts";

export const PICTURES: Record<string, Handler> = {
  screenshot: (_, { ask, settings }) => capture(ask, {}, settings.captures),
  capture_screenshot: (params, { change, settings }) => capture(change, params, settings.captures),
};

/**
 * The mod writes, and deletes, wherever it is told. So it is only ever given a name inside its
 * own folder, and the only file deleted here is one whose random name was made for this call.
 */
async function capture(ask: Ask, params: Fields, folder?: string): Promise<Fields> {
  const kept = params.output_path ? confine(String(params.output_path)) : undefined;
  const name = kept ?? `tagalong-${crypto.randomUUID()}.png`;
  const request = { overwrite: false, ...params, output_path: name };
  const { output_path, frame } = await ask("capture_screenshot", request);
  const named = String(output_path).replaceAll("\\", "/");
  if (!named.endsWith(`/${name}`)) {
    throw new TagalongError(
      "failed",
      `The game saved its picture elsewhere: ${quote(named, 260)}.`,
    );
  }
  const path = folder ? join(folder, name) : localPath(named);
  const image = await readPicture(path, { waitMs: 10_000 });
  if (!kept) await Deno.remove(path).catch(() => {});
  return { frame, ...kept && { output_path: path }, image };
}

function confine(path: string): string {
  const parts = path.split(/[\\/]/);
  // Windows ignores a name's trailing dots and spaces, so ".. " climbs too.
  if (parts.some((part) => part.includes(":") || /^[. ]*$/.test(part))) {
    throw new TagalongError(
      "bad_arguments",
      `output_path must be a name inside the game's captures folder, such as "menu.png", not ` +
        `${quote(path)}.`,
    );
  }
  return parts.join("/") + (/\.png$/i.test(path) ? "" : ".png");
}

/** A Windows game's path as seen from outside Wine or Proton (drive Z), or from inside WSL. */
export function localPath(path: string, os: string = Deno.build.os): string {
  const [, drive, rest] = /^([a-z]):(\/.*)$/is.exec(path) ?? [];
  if (!drive || os === "windows") return path;
  return drive.toLowerCase() === "z" ? rest : `/mnt/${drive.toLowerCase()}${rest}`;
}
