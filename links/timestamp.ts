import { quote, TagalongError } from "../lib/errors.ts";

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?|\/Date\(-?\d+([+-]\d+)?\)\/)$/;

/** Json.NET, with which the C# mods read a request, turns such text into a date and rewrites it. */
export function refuseTimestamps(action: string, value: unknown, key = ""): void {
  if (typeof value === "object" && value !== null) {
    for (const [key, member] of Object.entries(value)) refuseTimestamps(action, member, key);
  } else if (typeof value === "string" && TIMESTAMP.test(value)) {
    const cause = `the mod would rewrite ${quote(value)} as a date. Put a space for the T.`;
    throw new TagalongError("bad_arguments", `Bad arguments for ${action}: ${key}: ${cause}`);
  }
}
