import { dirname, join } from "node:path";
import { z } from "zod";
import { TagalongError } from "../lib/errors.ts";
import { existsSync } from "../lib/exists.ts";
import { RULE_FILE } from "./schema.ts";
import STARTER from "./starter.jsonc" with { type: "text" };

export interface StarterOptions {
  /** The player's rule files. */
  folder: string;
  /** Writes a file whole or not at all. */
  save(path: string, text: string): void;
  /** The text of a game's own starter pack, if it has one. */
  starterFor?(baseName: string): Promise<string> | undefined;
}

export interface Pack {
  path: string;
  text: string;
}

/** What editors complete and check rule files with. */
export function editorSchema(): unknown {
  const schema = z.toJSONSchema(RULE_FILE, {
    target: "draft-7",
    io: "output",
    override({ jsonSchema }): void {
      // The only numbers are times, which may be written as "2 min".
      if (jsonSchema.type === "number") Object.assign(jsonSchema, { type: ["number", "string"] });
    },
  });
  return { ...schema, title: "Tagalong rules", required: undefined, allowTrailingCommas: true };
}

/** Each game's own pack, and the general one for a game that has none, or with no game. */
export async function packsFor(games: string[], options: StarterOptions): Promise<Pack[]> {
  const packs = new Map<string, string>();
  for (const game of games) {
    const own = await options.starterFor?.(game);
    packs.set(own ? `starter-${game}.jsonc` : "starter.jsonc", own ?? STARTER);
  }
  if (!packs.size) packs.set("starter.jsonc", STARTER);
  return [...packs].map(([name, text]) => ({ path: join(options.folder, name), text }));
}

export function isInstalled({ path }: Pack): boolean {
  return existsSync(path);
}

/** Adds starter packs to the player's rules, and returns a new file's path. It replaces no rules. */
export async function installStarter(games: string[], options: StarterOptions): Promise<string> {
  const { folder, save } = options;
  const packs = await packsFor(games, options);
  const missing = packs.filter((pack) => !isInstalled(pack));
  save(join(dirname(folder), "rules.schema.json"), JSON.stringify(editorSchema(), null, 2));
  if (!missing.length) {
    const advice = `To start afresh, rename or delete ${packs[0].path}.`;
    throw new TagalongError("bad_arguments", `You have the starter rules already. ${advice}`);
  }
  for (const { path, text } of missing) save(path, text);
  return missing[0].path;
}
