/** As in `node:fs`, which start-up avoids: loading it takes 5 ms and 3 MB. */
export function existsSync(path: string): boolean {
  try {
    Deno.statSync(path);
    return true;
  } catch {
    return false;
  }
}
