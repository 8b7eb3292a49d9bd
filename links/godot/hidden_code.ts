import type { Fields } from "../../lib/json.ts";

const SCRIPT_SOURCE = /(^|:)source_code$|script\/source/;
const SCRIPT_CLASS = /^(GDScript|CSharpScript)$/;
const CLASS_KEY = /^(class|type|resource_type)$/;
const SCRIPT_FILE = /\.(gdc?|gdextension)[. ]*$/i;

/** Methods of every node that call or set whatever their arguments name. */
const REFLECTIVE = new Set([
  ...["call", "set"].flatMap((verb) =>
    ["", "_deferred", "_deferred_thread_group", "_thread_safe"].map((manner) => verb + manner)
  ),
  ...["callv", "propagate_call", "rpc", "rpc_id", "connect", "set_indexed", "set_script"],
]);

/** Settings whose value the engine loads as code, or as more settings. */
const LOADS_CODE = /^(autoload\/|editor_plugins\/|application\/run\/main_)|settings_override/;
const IN_PROJECT = /^\*?(res:\/\/|uid:\/\/|\w+$)(?!.*\.\.)/;

/** Whether one member of a call's parameters makes a script, or reaches a script's source. */
export function carriesCode(key: string, value: unknown): boolean {
  if (SCRIPT_SOURCE.test(key)) return true;
  if (typeof value !== "string") return false;
  return CLASS_KEY.test(key) ? SCRIPT_CLASS.test(value) : SCRIPT_SOURCE.test(value);
}

/** Whether a call that is harmless with most parameters would set code up to run with these. */
export function arrangesCode(method: string, params: Fields): boolean {
  const { action, method_name, path, setting, value } = params;
  switch (method) {
    case "signal.connect":
    case "signal.manage":
      return action !== "disconnect" && REFLECTIVE.has(String(method_name));
    case "save.write":
      return SCRIPT_FILE.test(String(path));
    case "project.set_setting":
      return LOADS_CODE.test(String(setting)) &&
        [value].flat().some((it) => it && !IN_PROJECT.test(String(it)));
    default:
      return false;
  }
}
