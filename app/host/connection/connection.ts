import type { Listeners } from "../../../lib/listeners.ts";
import type { Choice } from "../../../core/access/caller.ts";
import type { Reply, ReplyOptions } from "../../../core/calls/reply.ts";
import type { Schema } from "../../../lib/schema.ts";

export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: Schema;
  annotations: { readOnlyHint: boolean };
}

export type RequestOptions = Omit<ReplyOptions, "caller">;

/** One caller's line to the host, be that this process or another. */
export interface Connection {
  /** The game that the caller stays with, once it has used one. */
  readonly chosen?: Choice;
  readonly toolsChanged: Listeners;
  /** Passes on the name that an MCP client gave itself. */
  introduce(title: string): void;
  tools(): Promise<Tool[]>;
  /** Never rejects: a failure is a reply too. */
  call(name: string, args?: unknown, options?: RequestOptions): Promise<Reply>;
  /** Withdraws the caller's waiting orders and ends its leases. */
  close(): void | Promise<void>;
}
