import type { Fields } from "../../lib/json.ts";
import type { Method, Side } from "./catalogue/table.ts";
import type { Editor } from "./editor.ts";
import type { Project } from "./project.ts";
import type { Runtime } from "./runtime.ts";

/** What a handler may use of its `Session`. */
export interface SessionParts {
  readonly project: Project;
  readonly editor?: Editor;
  readonly runtime?: Runtime;
  readonly status: Fields;
  debugState(): Promise<Fields>;
  reach(side: Side): Promise<Editor | Runtime | undefined>;
  drop(side: Side, why: string): Promise<void>;
  setExtensions(commands: unknown): string[];
}

export interface HandlerContext {
  /** Calls the action's method, or with `instead`, another method or side. */
  run(params: Fields, instead?: Partial<Method>): Promise<Fields>;
  session: SessionParts;
  signal: AbortSignal;
}

export type Handler = (params: Fields, context: HandlerContext) => Promise<Fields> | Fields;
