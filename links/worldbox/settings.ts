import { z } from "zod";
import { PATH, PORT, TEXT } from "../settings.ts";

const token = TEXT.regex(/^[ -~]+$/, "must be plain ASCII text");

export const SETTINGS = {
  /** The game's folder, in which the mod keeps its port and tokens. */
  folder: PATH.optional(),
  host: TEXT.optional(),
  port: PORT.optional(),
  token: token.optional(),
  /** The mod's token for each agent of config.jsonc that has no namesake in the mod's own file. */
  tokens: z.record(z.string(), token).optional(),
  /** Lets saves be written and read outside the game's saves folder. */
  any_path: z.boolean().optional(),
};

export type Settings = z.output<z.ZodObject<typeof SETTINGS>>;
