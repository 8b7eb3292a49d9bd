import { z } from "zod";
import { PATH, PORT, TEXT } from "../settings.ts";

export const SETTINGS = {
  port: PORT.optional(),
  /** A token that does not change. Otherwise it is read anew from `log` or `file` each time. */
  token: TEXT.optional(),
  /** RimWorld's Player.log. */
  log: PATH.optional(),
  /** A bridge.json, as GABS or the specification has it. */
  file: PATH.optional(),
  /** Actions that change nothing, though the mod does not tag them so. */
  reads: z.array(z.string()).optional(),
  /** Seconds that a call may take beyond the waiting that its arguments ask for. */
  timeout: z.number().min(1).max(3600).optional(),
  /** GABS sends a call's arguments as `parameters`, and a mod tested only with it may need that. */
  arguments_key: z.enum(["arguments", "parameters"]).optional(),
};

export type Settings = z.output<z.ZodObject<typeof SETTINGS>>;
