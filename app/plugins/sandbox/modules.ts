import { posix } from "node:path";
import * as api from "../../../core/api.ts";
import { quote } from "../../../core/errors.ts";
import { compile, parseJson } from "./compile.ts";

/** How the compiler writes every import, be it static or dynamic. */
const IMPORT = /\brequire\((["'`])(\.\.?\/.*?)\1/g;

/**
 * A plugin's files, run from their text. Deno's loader never sees an import, so a plugin gets
 * "tagalong" and the files that the host hands over, and nothing else.
 */
export class Modules {
  #read: (path: string) => Promise<string | undefined>;
  #exports = new Map<string, object>();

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
    const imports = new Map<string, object | undefined>([["tagalong", api]]);
    for (const [, , name] of code.matchAll(IMPORT)) {
      const target = posix.join(posix.dirname(path), name);
      imports.set(name, await this.load(target) ?? await this.load(`${target}.ts`));
    }
    await run(exports, (name) => imports.get(name) ?? refuseImport(name));
    return exports;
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
