import { quote } from "../../lib/errors.ts";
import { isOlder } from "../versions.ts";

/** Before it, the mod did not look for a save's name in the game's saves folder. */
const OLDEST = "0.4.0";

/** What to tell the player, if the mod is too old. */
export function tooOld(version: unknown): string | undefined {
  if (!isOlder(String(version), OLDEST)) return undefined;
  return `WorldBoxBridge ${quote(version)} is too old to save or load a world by its name. ` +
    `Update the mod to ${OLDEST} or newer.`;
}
