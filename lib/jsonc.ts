import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import type { Path, Problem } from "./convert.ts";
import { quote, TagalongError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { decodeText } from "./text.ts";
import { describeProblem, type Reader } from "./validate.ts";

/** A file that people type: JSON with comments and trailing commas. Errors name their place. */
export class JsoncFile {
  #text: string;
  #tree?: Node;

  constructor(readonly name: string, content: Uint8Array | string) {
    this.#text = typeof content === "string" ? content : decodeText(content, name);
    if (this.#text.length > LIMITS.fileLength) {
      throw this.#errorAt(0, `the file is over ${LIMITS.fileLength} characters.`);
    }
    this.#checkStructure();
    const errors: ParseError[] = [];
    this.#tree = parseTree(this.#text, errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    if (errors[0]?.offset >= this.#text.trimEnd().length) {
      const advice = "Its end may be cut off, or lack a closing ] or }.";
      throw this.#errorAt(errors[0].offset, `not valid JSON: the file ends too soon. ${advice}`);
    }
    if (errors.length) {
      const words = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
      const found = this.#text.slice(errors[0].offset).split(/\r|\n/, 1)[0];
      throw this.#errorAt(errors[0].offset, `not valid JSON: ${words} at ${quote(found, 30)}.`);
    }
  }

  /** The content, converted and validated. An empty file is an empty object. */
  read<T>(reader: Reader<T>): T {
    const { value, problems } = reader.read(this.#tree ? getNodeValue(this.#tree) : {});
    if (problems.length) throw this.error(problems[0]);
    return value;
  }

  /** An error that points at the line and column of a problem. */
  error(problem: Problem): TagalongError {
    return this.#errorAt(this.#offsetOf(problem.path), describeProblem(problem));
  }

  /** The parser recurses without a bound, and lets a repeated key silently replace the first. */
  #checkStructure(): void {
    const open: Set<string>[] = [];
    const enter = (offset: number): void => {
      if (open.push(new Set()) <= LIMITS.nesting) return;
      throw this.#errorAt(offset, `nested more than ${LIMITS.nesting} deep.`);
    };
    visit(this.#text, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty: (key, offset) => {
        if (open.at(-1)!.has(key)) throw this.#errorAt(offset, `${quote(key)} is given twice.`);
        open.at(-1)!.add(key);
      },
    });
  }

  #offsetOf(path: Path): number {
    if (!this.#tree || !path.length) return this.#tree?.offset ?? 0;
    const node = findNodeAtLocation(this.#tree, path as (string | number)[]);
    return node?.offset ?? this.#offsetOf(path.slice(0, -1));
  }

  #errorAt(offset: number, message: string): TagalongError {
    const lines = this.#text.slice(0, offset).split(/\r\n?|\n/);
    const place = `${this.name}:${lines.length}:${lines.at(-1)!.length + 1}`;
    return new TagalongError("bad_file", `${place}: ${message}`);
  }
}
