/**
 * `JSON.stringify`, right for the first `length` characters and longer than that only if the whole
 * is. Lists end early, since megabytes take about as long to write out as they took to receive.
 */
export function jsonStart(value: unknown, length: number): string | undefined {
  // Each part counts for no more than it takes, so the text passes `length` before any gap.
  let left = length;
  return JSON.stringify(value, (_, part) => {
    if (left < 0) return typeof part === "object" ? null : part;
    if (typeof part === "string") left -= part.length;
    else if (typeof part === "number") left--;
    return Array.isArray(part) && part.length > length ? part.slice(0, length) : part;
  });
}
