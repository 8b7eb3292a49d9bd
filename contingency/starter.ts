import { dirname, join } from "node:path";
import { z } from "zod";
import { TagalongError } from "../lib/errors.ts";
import { existsSync } from "../lib/exists.ts";
import { RULE_FILE } from "./schema.ts";
import STARTER from "./starter.jsonc" with { type: "text" };

/** What editors complete and check rule files with. */
export function editorSchema(): unknown {
  const schema = z.toJSONSchema(RULE_FILE, { target: "draft-7", io: "output" });
  return { ...schema, title: "Tagalong rules", required: undefined, allowTrailingCommas: true };
}

/** Adds the starter pack to the player's rules, and returns its path. It replaces no rules. */
export function installStarter(folder: string, save: (path: string, text: string) => void): string {
  const path = join(folder, "starter.jsonc");
  save(join(dirname(folder), "rules.schema.json"), JSON.stringify(editorSchema(), null, 2));
  if (existsSync(path)) {
    throw new TagalongError(
      "bad_arguments",
      `${path} exists. Rename or delete it to start afresh.`,
    );
  }
  save(path, STARTER);
  return path;
}
