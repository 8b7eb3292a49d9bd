/** From a plugin's text to a function, and from an error back to its file and line. */
import { Script } from "node:vm";
import { type Options, transform } from "sucrase/dist/index.js";
import { parse } from "sucrase/dist/parser/index.js";
import { ContextualKeyword } from "sucrase/dist/parser/tokenizer/keywords.js";
import { markLoops } from "./pulse.ts";

const OPTIONS: Options = { transforms: ["typescript", "imports"], disableESTransforms: true };

const paths: string[] = [];

interface Compiled {
  code: string;
  run(exports: object, require: (name: string) => object): Promise<void>;
}

/** The compiler keeps every statement on its line, so errors need no source map. */
export async function compile(path: string, text: string): Promise<Compiled> {
  let code;
  try {
    code = markLoops(path, transform(text, OPTIONS).code);
  } catch (error) {
    const { message, line } = await diagnose(text) ?? { message: (error as Error).message };
    throw errorAt(message, path, line);
  }
  const source = `(async function (exports, require) {${code}\n})`;
  try {
    return { code, run: new Script(source, { filename: fileName(path) }).runInThisContext() };
  } catch (error) {
    const { message } = error as Error;
    throw errorAt(message, path, lineOfError(source, message));
  }
}

export function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    throw errorAt(message, path, /\(line (\d+)/.exec(message)?.[1]);
  }
}

/** The lines of compiled code that await outside any function. */
export function topLevelAwaits(code: string): number[] {
  const { tokens, scopes } = parse(code, false, false, false);
  // The last scope is the file's own.
  for (const { isFunctionScope, startTokenIndex, endTokenIndex } of scopes.slice(0, -1)) {
    if (isFunctionScope) tokens.fill({}, startTokenIndex, endTokenIndex);
  }
  const lines = [];
  for (const { contextualKeyword, start } of tokens) {
    if (contextualKeyword !== ContextualKeyword._await) continue;
    lines.push(code.slice(0, start).split("\n").length);
  }
  return lines;
}

/** The innermost line of plugin code that an error passed through. */
export function placeOf(thrown: unknown): string | undefined {
  const [, index, line] = /\bplugin-file-(\d+):(\d+)/.exec(String((thrown as Error)?.stack)) ?? [];
  return index && `${paths[Number(index)]}:${line}`;
}

/** Asks Deno's parser, since the compiler blames an arrow function's first line for all of it. */
async function diagnose(text: string): Promise<{ message: string; line?: string } | undefined> {
  try {
    (await import("node:module")).stripTypeScriptTypes(text, { mode: "transform" });
  } catch (error) {
    const [, message, line] = /^SyntaxError: (.*)[^]*?\n +at file:.*:(\d+):\d+/
      .exec((error as Error).message) ?? [];
    if (message) return { message, line };
  }
}

/** The engine does not say where a syntax error is, so this finds the fewest lines that have it. */
function lineOfError(source: string, message: string): number {
  const lines = source.split("\n");
  let [low, high] = [1, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    try {
      new Script(lines.slice(0, middle).join("\n"));
    } catch (error) {
      if ((error as Error).message === message) high = middle;
    }
    if (high !== middle) low = middle + 1;
  }
  return low;
}

/** An error that `placeOf` finds at a given line. */
export function errorAt(message: string, path: string, line: number | string = 1): Error {
  return Object.assign(new Error(message), { stack: `${fileName(path)}:${line}` });
}

/** Stacks name a file by its number, which is easier to find in them again than its path. */
function fileName(path: string): string {
  return `plugin-file-${paths.push(path) - 1}`;
}
