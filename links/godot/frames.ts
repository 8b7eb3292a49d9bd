import { type Fields, isFields } from "../../lib/json.ts";

/** Infinity as Godot writes it, or an integer too long for a double, such as a resource's uid. */
const LOSSY_NUMBER = /\de99999|[:,[]-?\d{16}/;

/**
 * Reads Godot's JSON, which is not quite JSON: strings hold raw control characters and `\v`.
 * Numbers that would not survive being passed on become text.
 */
export function parseGodotJson(text: string): unknown {
  const reviver = LOSSY_NUMBER.test(text) ? keepExact : undefined;
  try {
    return JSON.parse(text, reviver);
  } catch {
    // deno-lint-ignore no-control-regex -- Godot writes no white space outside strings.
    return JSON.parse(text.replace(/\\.|[\x00-\x1f]/gs, escaped), reviver);
  }
}

function escaped(match: string): string {
  if (match === "\\v") return "\\u000b";
  return match.length === 1 ? JSON.stringify(match).slice(1, -1) : match;
}

function keepExact(_: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return value;
  if (!Number.isFinite(value)) return String(value);
  return /^-?\d+$/.test(context!.source!) ? context!.source : value;
}

const ENVELOPE = /^<untrusted-([0-9a-f]{8}) kind="[^\n]*">\n(.*)\n<\/untrusted-\1>$/s;

/** The members whose envelope holds JSON. The others hold a file's text. */
const HOLDS_JSON = /^(tree|settings|entries|lines|keys|buses|nodes|transitions|properties)$/;

/**
 * A result with its project content out of the envelopes, whose random tags would make every
 * reading differ and hide the data from rules. It stays quoted, like all of a game's words.
 */
export function unwrap(result: unknown): Fields {
  if (!isFields(result)) return { result };
  return Object.fromEntries(Object.entries(result).map(([key, value]) => [key, open(key, value)]));
}

function open(key: string, value: unknown): unknown {
  const body = typeof value === "string" ? ENVELOPE.exec(value)?.[2] : undefined;
  if (body === undefined) return value;
  try {
    return HOLDS_JSON.test(key) ? parseGodotJson(body) : body;
  } catch {
    // The toolkit blanks out secrets in logs after encoding them, which can break the JSON.
    return body;
  }
}
