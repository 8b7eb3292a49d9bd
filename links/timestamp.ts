/** Text that Json.NET, which the C# mods read requests with, turns into a date and rewrites. */
export function isTimestamp(value: unknown): boolean {
  return typeof value === "string" &&
    /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?$/.test(value);
}
