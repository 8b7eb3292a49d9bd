import { join } from "node:path";
import { z } from "zod";
import { JsoncFile } from "../../lib/jsonc.ts";
import { zodReader } from "../../lib/validate.ts";
import { AGENTS, checkAgents, TURNS } from "./agents.ts";
import { readIfPresent } from "../../lib/files.ts";
import { TOOLS } from "../games/pinned_tools.ts";
import { GRANTS } from "../plugins/grants.ts";

const SETTINGS = z.object({
  $schema: z.string().optional(),
  /** Each entry is checked by its link, once that is loaded. */
  games: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
  allow: z.array(z.string()).default([]),
  tools: TOOLS,
  plugins: GRANTS,
  agents: AGENTS,
  turns: TURNS.optional(),
  listen: z.string().min(1).optional(),
});

const reader = zodReader(SETTINGS.superRefine(checkAgents));

export interface Config extends z.output<typeof SETTINGS> {
  /** For errors that point into the file. */
  file: JsoncFile;
}

export function configPath(home: string): string {
  return join(home, "config.jsonc");
}

/** The player's settings. A missing file means the defaults; a faulty one throws. */
export function readConfig(home: string): Config {
  const file = new JsoncFile(configPath(home), readIfPresent(configPath(home)) ?? "");
  return { ...file.read(reader), file };
}
