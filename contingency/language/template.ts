import { isFields } from "../../lib/json.ts";
import { at, type Path } from "../rule_error.ts";
import { Expression } from "./compile.ts";
import { LanguageError } from "./parse.ts";
import { type Evaluate, round, type Scope } from "./values.ts";

/** Parameters whose text may hold `{{expressions}}`, filled in when the step begins. */
export class Template {
  readonly holes: { path: Path; expression: Expression }[] = [];
  #fill: Evaluate;

  constructor(readonly source: unknown) {
    this.#fill = this.#compile(source, []);
  }

  /** Undefined if any of the values is unknown or infinite. */
  fill(scope: Scope): unknown {
    const usable = this.holes.every(({ expression }) => {
      const value = expression.evaluate(scope);
      return value !== undefined && value !== Infinity && value !== -Infinity;
    });
    return usable ? this.#fill(scope) : undefined;
  }

  #compile(value: unknown, path: Path): Evaluate {
    // A script stays as written, so that a game's words can never become code.
    if (typeof value === "string" && path.at(-1) !== "code") {
      return at(path, () => this.#compileText(value, path));
    }
    if (Array.isArray(value)) {
      const items = value.map((item, i) => this.#compile(item, [...path, i]));
      return (scope) => items.map((fill) => fill(scope));
    }
    if (!isFields(value)) return () => value;
    const members = Object.entries(value)
      .map(([key, member]) => [key, this.#compile(member, [...path, key])] as const);
    return (scope) => Object.fromEntries(members.map(([key, fill]) => [key, fill(scope)]));
  }

  #compileText(text: string, path: Path): Evaluate {
    const parts: (string | Expression)[] = [];
    let from = 0;
    for (let open; (open = text.indexOf("{{", from)) >= 0;) {
      const close = text.indexOf("}}", open);
      if (close < 0) throw new LanguageError(open, 'no "}}" closes the "{{"');
      const expression = new Expression(text.slice(open + 2, close), "any");
      this.holes.push({ path, expression });
      parts.push(text.slice(from, open), expression);
      from = close + 2;
    }
    const pieces = [...parts, text.slice(from)].filter(Boolean);
    if (pieces.length === 1 && pieces[0] instanceof Expression) return pieces[0].evaluate;
    return (scope) =>
      pieces.map((it) => typeof it === "string" ? it : asText(it.evaluate(scope))).join("");
  }
}

function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(value, (_, it) => typeof it === "number" ? round(it) : it);
}
