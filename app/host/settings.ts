import { z } from "zod";
import type { Fields } from "../../lib/json.ts";
import { type Reader, zodReader } from "../../lib/validate.ts";
import { AGENTS, checkAgents, TURNS } from "../home/agents.ts";
import { type Config, parseConfig } from "../home/config.ts";
import { SERVICES } from "./services/mod.ts";

const OWN = z.object({
  $schema: z.string().optional(),
  allow: z.array(z.string()).default([]),
  agents: AGENTS,
  turns: TURNS.optional(),
  listen: z.string().min(1).optional(),
});

export type Settings = z.output<typeof OWN> & { games: Record<string, Fields> };

/** Every key of config.jsonc: the host's own, and each service's. */
export const SETTINGS = zodReader(
  (OWN.extend(Object.assign({}, ...SERVICES.map(({ config }) => config))) as typeof OWN)
    .superRefine(checkAgents),
) as Reader<Settings>;

/** The config as it is on disk. A missing file means the defaults; a faulty one throws. */
export function readConfig(home: string): Config<Settings> {
  return parseConfig(home, SETTINGS);
}
