/** Text to syntax tree. jsep parses; this teaches it words, percentages and places. */
import jsep from "jsep";

export const MAX_LENGTH = 1000;
export const MAX_DEPTH = 32;

export type Node =
  & { start: number; end: number }
  & (
    | { type: "Literal"; value: unknown }
    | { type: "Percentage"; value: number }
    | { type: "Identifier"; name: string }
    | { type: "MemberExpression"; object: Node; property: Node; computed: boolean }
    | { type: "CallExpression"; callee: Node; arguments: Node[] }
    | { type: "UnaryExpression"; operator: string; argument: Node }
    | { type: "BinaryExpression"; operator: string; left: Node; right: Node }
    | { type: "Compound"; body: Node[] }
    | { type: "BeforeNot" }
  );

/** A mistake in an expression, at an offset into its text. */
export class LanguageError extends Error {
  constructor(readonly offset: number, cause: string, advice = "") {
    super(`${cause} at character ${offset + 1}.${advice}`);
  }
}

const NOT = ["not", "NOT", "Not"];

/** From the loosest to the tightest. */
const OPERATORS = [
  ["or", "OR", "Or", "||"],
  ["and", "AND", "And", "&&"],
  NOT,
  ["==", "=", "===", "!=", "!==", "<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/"],
];

jsep.removeAllBinaryOps();
for (const [level, operators] of OPERATORS.entries()) {
  for (const operator of operators) jsep.addBinaryOp(operator, level + 1, operators === NOT);
}
jsep.removeUnaryOp("~");
for (const word of ["True", "TRUE", "False", "FALSE"]) jsep.addLiteral(word, /^t/i.test(word));

/** Where each token that is being read began. */
let starts: number[] = [];

jsep.hooks.add("gobble-token", function (token): void {
  if (starts.push(this.index) > MAX_DEPTH) this.throwError(`Nested more than ${MAX_DEPTH} deep`);
  // jsep's prefixes bind tightest, but `not health < 5` negates the comparison. So `not` is a
  // binary operator, and this stands on its left.
  const { index } = this;
  if (NOT.includes(String(this.gobbleBinaryOp()))) token.node = { type: "BeforeNot" };
  this.index = index;
  if (!/[\d.]/.test(this.char)) return;
  token.node = this.gobbleNumericLiteral()!;
  this.gobbleSpaces();
  if (this.char !== "%") return;
  this.index++;
  token.node.type = "Percentage";
});

jsep.hooks.add("after-token", function ({ node }): void {
  const start = starts.pop();
  if (node) Object.assign(node, { start, end: this.index });
});

export function parse(text: string): Node {
  if (text.length > MAX_LENGTH) {
    throw new LanguageError(MAX_LENGTH, `longer than ${MAX_LENGTH} characters; it should end`);
  }
  starts = [];
  try {
    // jsep takes a pasted no-break space for a letter.
    return place(jsep(text.replace(/\s/g, " ")) as unknown as Node, 0, text.length);
  } catch (error) {
    const { index = 0, description = "Unreadable" } = error as Record<string, never>;
    throw new LanguageError(index, description.replace(/^./, (it) => it.toLowerCase()).trim());
  }
}

/** Only whole tokens have a place so far. Every other node takes one from its neighbours. */
function place(node: Node, start: number, end: number): Node {
  if (node.type === "BinaryExpression") {
    start = place(node.left, start, end).start;
    end = place(node.right, start, end).end;
  }
  node.start ??= start;
  node.end ??= end;
  for (const child of childrenOf(node)) place(child, node.start, node.end);
  return node;
}

function childrenOf(node: Node): Node[] {
  if (node.type === "MemberExpression") return [node.object, node.property];
  if (node.type === "CallExpression") return [node.callee, ...node.arguments];
  if (node.type === "UnaryExpression") return [node.argument];
  return node.type === "Compound" ? node.body : [];
}
