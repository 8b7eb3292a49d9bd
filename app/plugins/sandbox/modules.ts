import { posix } from "node:path";
import * as api from "../../../core/api.ts";
import { quote } from "../../../lib/errors.ts";
import { compile, errorAt, parseJson, topLevelAwaits } from "./compile.ts";

/** How the compiler writes every import, be it static or dynamic. */
const IMPORT = /\brequire\((["'`])(\.\.?\/.*?)\1/g;

/** Editors import `z` from there by themselves. */
const ZOD = { ...api.z, ...asDefault(api.z), z: api.z };

/**
 * A plugin's files, run from their text. Deno's loader never sees an import, so a plugin gets
 * "tagalong" and the files that the host hands over, and nothing else.
 */
export class Modules {
  #read: (path: string) => Promise<string | undefined>;
  #exports = new Map<string, object>();
  #running?: { path: string; code: string };

  constructor(read: (path: string) => Promise<string | undefined>) {
    this.#read = read;
  }

  /** What a file exports, or undefined if there is no such file. */
  async load(path: string): Promise<object | undefined> {
    if (this.#exports.has(path)) return this.#exports.get(path);
    const text = await this.#read(path);
    if (text === undefined) return undefined;
    const exports = {};
    // Known before it has run, so that files can import each other.
    this.#exports.set(path, exports);
    if (/\.json$/i.test(path)) return Object.assign(exports, asDefault(parseJson(path, text)));
    if (!/\.[jt]s$/i.test(path)) return Object.assign(exports, asDefault(text));

    const { code, run } = await compile(path, text);
    const imports = new Map<string, object | undefined>([["tagalong", api], ["zod", ZOD]]);
    for (const [, , name] of code.matchAll(IMPORT)) {
      const target = posix.join(posix.dirname(path), name);
      // TypeScript lets "./a" and "./a.js" both stand for a.ts.
      const source = `${target.replace(/\.js$/, "")}.ts`;
      imports.set(name, await this.load(target) ?? await this.load(source));
    }
    this.#running = { path, code };
    await run(exports, (name) => imports.get(name) ?? refuseImport(name));
    return exports;
  }

  /** The error for a load that does not end, placed where the running file waits. */
  overdue(seconds: number): Error {
    const message = `it was still loading after ${seconds} s. Wait inside run.`;
    if (!this.#running) return new Error(message);
    const [line, ...later] = new Set(topLevelAwaits(this.#running.code));
    const others = later.length ? ` It may also be waiting at line ${later.join(" or ")}.` : "";
    return errorAt(message + others, this.#running.path, line);
  }
}

function asDefault(value: unknown): object {
  return { __esModule: true, default: value };
}

function refuseImport(name: string): never {
  throw new Error(
    `Cannot import ${quote(name)}. A plugin can import "tagalong", and files that are inside the ` +
      'commands folder, by a relative path written out in full, such as "./_helpers.ts".',
  );
}
