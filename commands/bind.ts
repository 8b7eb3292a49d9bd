import { z } from "tagalong";
import { type Command, toTitle } from "../core/calls/command.ts";
import { type Fields, isFields } from "../lib/json.ts";
import { type Reader, zodReader } from "../lib/validate.ts";
import type { Bridge, BridgeCommand, BuiltIn } from "./bridge.ts";

const MAX_KEYS = 1000;

/** Makes a built-in command ready for dispatch. */
export function bind(bridge: Bridge, name: string, definition: BuiltIn): Command {
  const { input: _, ignores: __, scriptable, filtersFog, run, ...declared } =
    definition as BridgeCommand;
  const usesBridge = "usesBridge" in definition;
  return {
    name,
    title: toTitle(name),
    readOnly: false,
    listed: true,
    needs: declared.readOnly ? undefined : "act",
    ...declared,
    input: argumentReader(definition),
    controlsBridge: usesBridge && !scriptable,
    ignoresFog: usesBridge && !filtersFog,
    run: (args, context, scope) => run(args, { ...context, bridge, caller: scope.caller, scope }),
  };
}

export function bindAll(
  bridge: Bridge,
  topics: Record<string, Record<string, BuiltIn>>,
): Command[] {
  return Object.values(topics).flatMap(Object.entries)
    .map(([name, definition]) => bind(bridge, name, definition));
}

/** Some models fill in every key, with "" or [] for those that they do not mean to give. */
function argumentReader({ input = {}, passesOn, ignores = [] }: BuiltIn): Reader<Fields> {
  const reader = zodReader<Fields>(passesOn ? z.looseObject(input) : z.object(input));
  function isMeant([key, value]: [string, unknown]): boolean {
    const isBlank = value === "" || (Array.isArray(value) && !value.length);
    const isOptional = isBlank && Object.hasOwn(input, key) &&
      !reader.schema.required?.includes(key);
    return !isOptional && !ignores.includes(key);
  }
  return {
    get schema(): Reader<Fields>["schema"] {
      return reader.schema;
    },
    read(args): ReturnType<Reader<Fields>["read"]> {
      if (!isFields(args)) return reader.read(args);
      if (Object.keys(args).length > MAX_KEYS) {
        return { value: args, problems: [{ path: [], message: `over ${MAX_KEYS} keys.` }] };
      }
      return reader.read(Object.fromEntries(Object.entries(args).filter(isMeant)));
    },
  };
}
