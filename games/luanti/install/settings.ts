import { TagalongError } from "../../../lib/errors.ts";
import { readIfPresent } from "../../../lib/files.ts";
import { DEFAULT_PORT } from "../../../links/long_poll/port.ts";
import { withSetting } from "./conf.ts";

const isOurs = (mod: string): boolean => mod.trim() === "tagalong";
/** An address on another host is the player's own doing. */
const isLocal = (url: string): boolean => /^http:\/\/127\.0\.0\.1:\d+$/.test(url);

/** A settings file's text after `edit`, or undefined if that changes nothing. */
export function edited(path: string, edit: (text: string) => string): string | undefined {
  const bytes = readIfPresent(path);
  try {
    const before = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (before.includes("\0")) throw new Error("it is not UTF-8 text");
    const after = edit(before);
    return after === before ? undefined : after;
  } catch (error) {
    const why = (error as Error).message;
    throw new TagalongError("bad_file", `Nothing was changed. Cannot edit ${path}: ${why}.`);
  }
}

/** While Tagalong is closed, Luanti would fill a player's chat with the mod's failed requests. */
export function withQuietChat(text: string, isServer = false): string {
  return isServer ? text : withSetting(text, "chat_log_level", (level = "none") => level);
}

export function withModSettings(text: string, port: number, isServer = false): string {
  const allowed = withSetting(text, "secure.http_mods", (mods = "") => {
    if (mods.split(",").some(isOurs)) return mods;
    return mods ? `${mods.replace(/,$/, "")},tagalong` : "tagalong";
  });
  return withSetting(withQuietChat(allowed, isServer), "tagalong.url", (url) => {
    const leaveAlone = url ? !isLocal(url) : port === DEFAULT_PORT;
    return leaveAlone ? url : `http://127.0.0.1:${port}`;
  });
}

export function withoutModSettings(text: string): string {
  const denied = withSetting(text, "secure.http_mods", (mods) => {
    if (!mods?.split(",").some(isOurs)) return mods;
    return mods.split(",").filter((mod) => !isOurs(mod)).join(",").trim() || undefined;
  });
  const loud = withSetting(denied, "chat_log_level", (it) => it === "none" ? undefined : it);
  return withSetting(loud, "tagalong.url", (url) => url && isLocal(url) ? undefined : url);
}
