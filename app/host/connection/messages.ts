/** What a host and an attached process say over their WebSocket. Both run the same version. */
import type { ErrorCode } from "../../../lib/errors.ts";
import type { Choice } from "../../../core/access/caller.ts";
import type { Progress } from "../../../core/orders/order.ts";
import type { Claim } from "../../home/agents.ts";

/** The host speaks first, and proves itself before it is sent anything secret. */
export interface Greeting {
  name: "tagalong";
  version: string;
  home: string;
  proof: string;
}

export type ToHost =
  | { type: "join"; id: number; token: string; claim: Claim }
  | { type: "introduce"; id: number; title: string }
  | { type: "tools"; id: number }
  | { type: "call"; id: number; name: string; args: unknown; whole?: boolean; game?: string }
  | { type: "cancel"; id: number };

export type FromHost =
  | { type: "result"; id: number; result?: unknown; chosen?: Choice }
  | { type: "error"; id: number; code: ErrorCode; message: string }
  | { type: "progress"; id: number; progress: Progress }
  | { type: "tools_changed" };
