import { type Command, toTitle } from "../../core/calls/command.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Schema } from "../../lib/schema.ts";
import { strictSchema } from "../../lib/strict_schema.ts";
import { type Reader, schemaReader } from "../../lib/validate.ts";
import { label } from "./folder.ts";
import type { Plugin } from "./plugin.ts";
import type { Description } from "./sandbox/messages.ts";

/** A loaded plugin as dispatch sees it. */
export function toCommand(name: string, declared: Description, run: Command["run"]): Command {
  const { description, title = toTitle(name), readOnly = false, listed = true, requires } =
    declared;
  const input = outlineReader(strictSchema(declared.input));
  const needs = readOnly ? undefined : "act";
  return {
    name,
    title,
    description,
    input,
    readOnly,
    listed,
    requires,
    needs,
    sandboxed: true,
    run,
  };
}

/**
 * Keeps the name of a plugin that has not loaded, so that a call waits for it or learns what is
 * wrong. While an edit loads, it looks like the `former` command, and the tool list stays steady.
 */
export function placeholder(
  plugin: Plugin,
  former: Command | undefined,
  runOnceLoaded: Command["run"],
): Command {
  const { name, loading } = plugin;
  const looks = loading && former || {
    title: toTitle(name),
    description: `${label(plugin.path)} ${loading ? "is loading" : "did not load: see status"}.`,
    input: { schema: { type: "object" } },
    listed: false,
    readOnly: false,
  };
  return {
    ...looks,
    name,
    input: { schema: looks.input.schema, read: schemaReader<Fields>({ type: "object" }).read },
    run: loading ? runOnceLoaded : () => {
      throw new TagalongError("bad_file", plugin.problem!);
    },
  };
}

/**
 * Checks only the names and types of the arguments, and leaves the rest to the sandbox: a pattern
 * or a reference in a stranger's schema could keep the host busy for ever.
 */
function outlineReader(schema: Schema): Reader<Fields> {
  const types = Object.entries(schema.properties ?? {})
    .map(([key, { type }]) => [key, type ? { type } : {}]);
  const { required = [] } = schema;
  const outline = { type: "object", properties: Object.fromEntries(types), required };
  return { schema, read: schemaReader<Fields>(outline).read };
}
