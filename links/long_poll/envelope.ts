import { isFields, parseJson } from "../../lib/json.ts";

/** One line on the wire, in either dialect and either direction. */
export interface Envelope {
  type: string;
  seq?: number;
  data?: unknown;
}

/** What speaks for one mod, or one kind of mod, behind the endpoints. */
export interface Dialect {
  /** Resolves with the lines to deliver, or "" when the poll has been held long enough. */
  poll(seconds: number, signal: AbortSignal): Promise<string> | string;
  /** Takes the lines of one POST, and returns what was wrong with those it skipped. */
  receive(body: string): string[];
}

const MAX_REPORTS = 10;
const MAX_BAD_LINES = 1000;

export function toLine(envelope: Envelope): string {
  return `${JSON.stringify(envelope)}\n`;
}

/** Hands each line to `handle`. A line that is bad, or that `handle` throws on, is only reported. */
export function eachLine(
  body: string,
  handle: (envelope: Envelope) => void,
  skip?: (line: string) => void,
): string[] {
  const skipped: string[] = [];
  let number = 0;
  let bad = 0;
  for (let start = 0, end; start < body.length; start = end + 1) {
    end = body.indexOf("\n", start);
    if (end < 0) end = body.length;
    const line = body.slice(start, end).trim();
    if (!line) continue;
    number++;
    try {
      const envelope = parseLine(line);
      if (!isFields(envelope) || typeof envelope.type !== "string") {
        throw new Error('not an object with a "type"');
      }
      handle(envelope as unknown as Envelope);
    } catch (error) {
      skip?.(line);
      if (++bad <= MAX_REPORTS) skipped.push(`line ${number}: ${(error as Error).message}`);
      if (bad === MAX_BAD_LINES) return [...skipped, `gave up after ${bad} bad lines`];
    }
  }
  return skipped;
}

/** Matches a whole string too, so that only what stands outside one is replaced. */
const NOT_A_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?\b(?:nan(?:\(ind\))?|inf(?:inity)?\b)/gi;

/** Many JSON writers put a bare `nan` or `inf` where the standard has only null. */
function parseLine(line: string): unknown {
  try {
    return parseJson(line);
  } catch {
    return parseJson(line.replace(NOT_A_NUMBER, (_, text) => text ?? "null"));
  }
}
