/** A client for Tagalong's native protocol. It needs only zod and the web's standard APIs. */
export { z } from "zod";
export { type Action, action, type OrderContext, type Progress } from "./action.ts";
export { type Declarations, Mod, type ModOptions } from "./client.ts";
export { int64 } from "./json.ts";
export type { Fetch } from "./session.ts";
