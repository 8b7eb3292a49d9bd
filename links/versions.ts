/** Whether a version such as "4.4.1" comes before `than`. What is no version does not. */
export function isOlder(version: string, than: string): boolean {
  return /^\d/.test(version) && version.localeCompare(than, "en", { numeric: true }) < 0;
}
