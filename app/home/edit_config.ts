import { readIfPresent, writeAtomically } from "../../lib/files.ts";
import { setValue } from "../../lib/jsonc_edit.ts";
import { decodeText } from "../../lib/text.ts";
import { configPath } from "./config.ts";

/** Sets or removes one value of the config, keeping its comments. Says whether the file changed. */
export function editConfig(home: string, keys: string[], value: unknown): boolean {
  const before = configText(home);
  const after = setValue(before, keys, value, { anyCase: true });
  if (after === before) return false;
  writeAtomically(configPath(home), after);
  return true;
}

export function configText(home: string): string {
  const path = configPath(home);
  return decodeText(readIfPresent(path), path);
}
