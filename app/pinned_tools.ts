import { z } from "zod";
import type { Core } from "../core/core.ts";

/** The `tools` key of config.jsonc. */
export const TOOLS = z.object({}).default({});

/** Applies the `tools` setting. */
export class PinnedTools {
  readonly problems: string[] = [];

  constructor(readonly core: Core) {}

  configure(_settings: z.output<typeof TOOLS>): void {}
}
