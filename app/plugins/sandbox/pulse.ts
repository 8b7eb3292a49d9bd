/** How the guest shows the supervisor that it is not stuck, and where it is when it is. */
import { parse } from "sucrase/dist/parser/index.js";
import { TokenType } from "sucrase/dist/parser/tokenizer/types.js";

/** A pulse carries the loops only when there are new ones. */
export type Pulse = typeof loops | undefined;

const loops = {
  /** The file and line of each. */
  places: [] as string[],
  /** Which one has run last since the last pulse, from 1. The supervisor shares this memory. */
  current: new Int32Array(new SharedArrayBuffer(4)),
};

const post: (pulse: Pulse) => void = (globalThis as unknown as Worker).postMessage.bind(globalThis);

export function startPulse(): void {
  Object.assign(globalThis, { __loop: loops.current });
  post(undefined);
  setInterval(() => {
    loops.current[0] = 0;
    post(undefined);
  }, 250);
}

const { _for, _while, parenL, parenR, braceL, braceR, dollarBraceL, semi } = TokenType;

/** Makes the condition of each loop in compiled code say that it has run. No line moves. */
export function markLoops(path: string, code: string): string {
  if (!/\b(for|while)\b/.test(code)) return code;
  const { tokens } = parse(code, false, false, false);
  /** For each open bracket: whether it is the head of a `for` whose condition is yet to come. */
  const open: boolean[] = [];
  let [marked, copied, line] = ["", 0, 1];
  for (const [i, { type, end }] of tokens.entries()) {
    const keyword = type === parenL ? tokens[i - 1]?.type : undefined;
    if (type === parenL || type === braceL || type === dollarBraceL) open.push(keyword === _for);
    else if (type === parenR || type === braceR) open.pop();
    if (keyword !== _while && !(type === semi && open.at(-1))) continue;
    open[open.length - 1] = false;
    const before = code.slice(copied, copied = end);
    line += before.split("\n").length - 1;
    const mark = `__loop[0] = ${loops.places.push(`${path}:${line}`)}`;
    marked += before + (tokens[i + 1].type === semi ? mark : `${mark}, `);
  }
  post(loops);
  return marked + code.slice(copied);
}
