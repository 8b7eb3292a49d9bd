/** Edits minetest.conf a line at a time, so that the rest stays exactly as it was. */

const SETTING = /^\s*([^\s#=]+)\s*=(.*)$/s;

/** The line that decides a setting: its last, outside groups and multi-line values. */
function find(lines: string[], name: string): { index: number; value: string } | undefined {
  let found, depth = 0, inText = false;
  for (const [index, line] of lines.entries()) {
    const [, key, value = ""] = line.match(SETTING)?.map((part) => part.trim()) ?? [];
    if (inText) inText = line.trim() !== '"""';
    else if (depth && line.trim() === "}") depth--;
    else if (key === name && !depth) found = { index, value };
    else if (value === '"""') inText = true;
    else if (value === "{") depth++;
  }
  if (inText || depth) throw new Error('a { or a """ in it is never closed');
  return found;
}

export function settingOf(text: string, name: string): string | undefined {
  return find(text.split("\n"), name)?.value;
}

/**
 * The text with a setting changed. `next` gets its value, and returns that to leave it alone, or
 * undefined to remove it.
 */
export function withSetting(
  text: string,
  name: string,
  next: (value?: string) => string | undefined,
): string {
  const lines = text.split(/(?<=\n)/);
  const old = find(lines, name);
  const value = next(old?.value);
  if (value === old?.value) return text;
  const ending = text.includes("\r\n") ? "\r\n" : "\n";
  const line = value === undefined ? "" : `${name} = ${value}${ending}`;
  if (old) return lines.with(old.index, line).join("");
  return text + (text && !text.endsWith("\n") ? ending : "") + line;
}
