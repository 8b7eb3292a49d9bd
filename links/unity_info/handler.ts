import type { Caller } from "../../core/access/caller.ts";
import type { Fields } from "../../lib/json.ts";
import type { Settings } from "./settings.ts";

/** Calls one of the mod's methods. */
export type Ask = (method: string, params?: Fields) => Promise<Fields>;

/** Carries out an action that takes more than passing it to the method of the same name. */
export type Handler = (params: Fields, context: HandlerContext) => Promise<Fields>;

interface HandlerContext {
  ask: Ask;
  /** As `ask`, for a method whose effect may outlive a missing reply. */
  change: Ask;
  caller: Caller;
  port: number;
  settings: Settings;
}
