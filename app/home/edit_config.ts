import { readIfPresent, writeAtomically } from "../../lib/files.ts";
import { setValue } from "../../lib/jsonc_edit.ts";
import { decodeText } from "../../lib/text.ts";
import { configPath } from "./config.ts";

/** Sets or removes one value of the config, keeping its comments. Says whether the file changed. */
export function editConfig(home: string, keys: string[], value: unknown): boolean {
  const path = configPath(home);
  const before = decodeText(readIfPresent(path), path);
  const after = setValue(before, keys, value, { anyCase: true });
  if (after === before) return false;
  writeAtomically(path, after);
  return true;
}
