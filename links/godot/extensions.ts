import { z } from "zod";
import { clip } from "../../lib/errors.ts";
import { actionNames } from "../action_names.ts";
import { CATALOGUE } from "./catalogue/mod.ts";
import type { Method } from "./catalogue/table.ts";

/** Projects write these by hand, so a faulty part falls back and the rest is kept. */
const COMMAND = z.object({
  method: z.string().min(1),
  description: z.string().catch(""),
  input_schema: z.record(z.string(), z.unknown()).catch({}),
  annotations: z.object({ readOnlyHint: z.boolean() }).catch({ readOnlyHint: false }),
  group: z.object({ name: z.string().min(1) }).catch({ name: "extensions" }),
  timeout_ms: z.number().min(1000).max(300_000).optional().catch(undefined),
});

const BUILT_IN = new Set(CATALOGUE.map(({ method }) => method));

/** The project's own commands as actions. None can take a built-in's name or undo its flags. */
export function extensionMethods(listed: unknown): Method[] {
  const commands = (Array.isArray(listed) ? listed : [])
    .flatMap((it) => COMMAND.safeParse(it).data ?? [])
    .filter(({ method }) => !BUILT_IN.has(method));
  const names = actionNames(
    commands.map(({ method }) => method),
    CATALOGUE.map(({ name }) => name),
  );
  return commands.map((command) => ({
    name: names.get(command.method)!,
    alias: command.method.includes(".") ? command.method : undefined,
    method: command.method,
    side: "editor",
    extension: true,
    description: clip(command.description, 1000),
    schema: { type: "object", ...command.input_schema },
    readOnly: command.annotations.readOnlyHint,
    group: command.group.name,
    timeoutMs: command.timeout_ms,
  }));
}
