import { extname } from "node:path";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isExactInteger, isFields } from "../../lib/json.ts";
import type { Method } from "./catalogue/table.ts";
import { arrangesCode, carriesCode } from "./hidden_code.ts";

/** The numbers that each tagged value needs. The toolkit makes a missing one 0. */
const PARTS = new Map([
  ["Vector2", "xy"],
  ["Vector2i", "xy"],
  ["Vector3", "xyz"],
  ["Vector3i", "xyz"],
  ["Vector4", "xyzw"],
  ["Color", "rgb"],
  ["Rect2", "xywh"],
  ["Rect2i", "xywh"],
]);

/** Refuses what the toolkit would take and should not. Its own path checks still apply. */
export function guard(method: Method, params: Fields): void {
  walk(params, (key, value) => {
    if (!isExactInteger(value)) return;
    const cause = `Godot reads every number as a fraction, and would round ${quote(value)}`;
    throw new TagalongError("bad_arguments", `Bad arguments for ${method.name}: ${key}: ${cause}.`);
  });
  if (method.extension) return;
  const problem = CHECKS[method.method]?.(params) ?? pathProblem(params);
  if (problem) {
    throw new TagalongError("bad_arguments", `Bad arguments for ${method.name}: ${problem}`);
  }
  // Filters are the only values that a read hands to the engine.
  walk(method.readOnly ? params.property_filters : params, (key, value) => {
    if (isFields(value)) checkTagged(method, value);
    if (!method.dangerous && carriesCode(key, value)) throw codeRefused(method);
  });
  if (arrangesCode(method.method, params)) throw codeRefused(method);
}

const CHECKS: Record<string, (params: Fields) => string | undefined> = {
  "node.set_property": ({ batch, ...single }) =>
    batch || "value" in single ? undefined : "give node_path, property and value, or a batch.",

  "runtime.set_property": ({ property }) =>
    String(property).includes(":")
      ? `the game ignores a part such as ${quote(property)}. Set the whole value, with its type.`
      : undefined,

  // The toolkit would copy any file on the computer to where it can then be read.
  "asset.import": ({ source_path: source, dest_path: destination }) => {
    if (typeof source !== "string" || !source) return;
    if (/^[\\/]{2}|^[\\/]\?/.test(source)) return "source_path must be on this computer.";
    const [from, to] = [source, String(destination)].map((it) =>
      extname(it).toLowerCase().replace("jpeg", "jpg")
    );
    if (from !== to || source.includes("\0")) {
      return `source_path must be a ${quote(to)} file, like dest_path.`;
    }
  },
};

/** The toolkit's check of its own folder, which holds the token, is by exact spelling. */
function pathProblem({ path, file_path }: Fields): string | undefined {
  const given = String(path ?? file_path ?? "");
  if (/[\\/](godot_mcp_toolkit|godot_~\d|\.git)[. ]*([\\/]|$)/i.test(given)) {
    return `${quote(given)} is in the toolkit's or Git's own folder.`;
  }
}

/** Anything but a number makes the toolkit's script fail, which halts a playtest. */
function checkTagged({ name }: Method, value: Fields): void {
  const needed = PARTS.get(value.type as string);
  if (!needed) return;
  const wrong = [...needed, ..."a" in value ? "a" : ""].find((it) => typeof value[it] !== "number");
  if (!wrong) return;
  throw new TagalongError(
    "bad_arguments",
    `Bad arguments for ${name}: ${quote(value)} needs a number for ${wrong}.`,
  );
}

function codeRefused({ name }: Method): TagalongError {
  return new TagalongError(
    "forbidden",
    `${name} was not sent: these arguments would run arbitrary code. Only script_write, ` +
      "script_edit, execute_code and node_call_method may, once the player allows them.",
  );
}

function walk(value: unknown, visit: (key: string, value: unknown) => void): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    visit(key, member);
    walk(member, visit);
  }
}
