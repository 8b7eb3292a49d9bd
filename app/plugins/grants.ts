import { z } from "zod";

/** The `plugins` key of config.jsonc. */
export const GRANTS = z.object({}).default({});
