import { listScripts, readScript, type Script } from "./scripts.ts";

/** Counted from 0, as the language server does. */
export interface Position {
  line: number;
  character: number;
}

export interface Word extends Position {
  text: string;
}

/** Everything in a script that could be a name, in comments and strings too. */
export function wordsOf({ text }: Script): Word[] {
  // Godot counts an emoji as one column.
  const lines = text.replace(/[\u{10000}-\u{10ffff}]/gu, " ").split(/\r?\n/);
  return lines.flatMap((content, line) =>
    [...content.matchAll(/[\p{ID_Start}_]\p{ID_Continue}*/gu)]
      .map((found) => ({ text: found[0], line, character: found.index }))
  );
}

/** The word that a position is in, or just after. */
export function wordAt(script: Script, { line, character }: Position): Word | undefined {
  return wordsOf(script).find((it) =>
    it.line === line && it.character <= character && character <= it.character + it.text.length
  );
}

/** The lines of the project's scripts that have a word, but for those that are `known`. */
export async function otherMentions(
  root: string,
  word: string,
  known: { file_path: string; line: number }[],
): Promise<{ file_path: string; lines: number[] }[]> {
  const seen = new Set(known.map(({ file_path, line }) => `${file_path}:${line}`));
  const found = [];
  for (const file_path of await listScripts(root, true)) {
    if (file_path.startsWith("res://addons/godot_mcp_toolkit/")) continue;
    const script = await readScript(root, file_path);
    if (!script.text.includes(word)) continue;
    const lines = wordsOf(script).filter(({ text }) => text === word).map(({ line }) => line + 1)
      .filter((line) => !seen.has(`${file_path}:${line}`));
    if (lines.length) found.push({ file_path, lines: [...new Set(lines)] });
  }
  const isAddon = (path: string): number => Number(path.startsWith("res://addons/"));
  return found.sort((a, b) => isAddon(a.file_path) - isAddon(b.file_path));
}
