import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { moveItem, setValue } from "../../lib/jsonc_edit.ts";

const lines = (...parts) => parts.join("\n");

Deno.test("an empty or comment-only file gains a value", () => {
  assert.equal(setValue("", ["a", "b"], 1), '{\n  "a": {\n    "b": 1\n  }\n}\n');
  assert.equal(
    setValue("\uFEFF// x\r\n// y", ["a"], 1),
    '\uFEFF// x\r\n// y\r\n{\r\n  "a": 1\r\n}\r\n',
  );
  assert.equal(setValue("// x", ["a"], undefined), "// x");
});

Deno.test("a new key follows the file's layout, and leaves a comment beside its line", () => {
  assert.equal(
    setValue('{\n\t"a": 1 // one\n}', ["b"], [2]),
    '{\n\t"a": 1, // one\n\t"b": [\n\t\t2\n\t]\n}',
  );
  assert.equal(setValue('{ "a": 1 }', ["b"], { c: [2, 3] }), '{ "a": 1, "b": { "c": [2, 3] } }');
  assert.equal(setValue('{\n  "a": 1,\n}', ["b"], 2), '{\n  "a": 1,\n  "b": 2,\n}');
  assert.equal(setValue("{}", ["a"], 1), '{\n  "a": 1\n}');
});

Deno.test("a removal takes its line and leaves every comment", () => {
  const text = lines("{", "  // above", '  "a": 1, // beside', '  "b": {', "    // in", "  }", "}");
  assert.equal(
    setValue(text, ["b"], undefined),
    lines("{", "  // above", '  "a": 1 // beside', "  // in", "}"),
  );
  assert.equal(setValue('{\n  "a": 1,\n  "b": 2\n}', ["a"], undefined), '{\n  "b": 2\n}');
  assert.equal(setValue('{ "a": 1, "b": 2 }', ["b"], undefined), '{ "a": 1 }');
  assert.equal(setValue('{ "a": 1, "b": 2, "a": 3 }', ["a"], undefined), '{ "b": 2 }');
});

Deno.test("an object is changed key by key", () => {
  const text = lines('{ "p": {', '  "x": 1.0, // east', '  "y": 2 // up', "} }");
  assert.equal(setValue(text, ["p"], { x: 1, y: 3 }), text.replace("2", "3"));
});

Deno.test("letter case counts unless it is waived", () => {
  assert.equal(setValue('{ "A": 1 }', ["a"], 2), '{ "A": 1, "a": 2 }');
  assert.equal(setValue('{ "A": 1 }', ["a"], 2, { anyCase: true }), '{ "A": 2 }');
});

Deno.test("a text that is not JSON is refused", () => {
  assert.throws(() => setValue('{\n"a" 1}', ["a"], 2), /Line 2 is not valid JSON/);
});

Deno.test("a moved item takes its own comments, but no heading or commented-out item", () => {
  const list = (first, second) =>
    lines("[", "  // --- Combat ---", ...first, "", '  // { "old": 1 },', ...second, "]");
  assert.equal(
    moveItem(list(["  // About one", "  1, // one"], ["  2"]), [], 0, 1),
    list(["  2,"], ["  // About one", "  1 // one"]),
  );
});

const KEY = fc.constantFrom("a", "b", "c", "d");
const VALUE = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, null, true, "x", "// no, /* nor", "]\n"),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(KEY, tie("value"), { noNullPrototype: true }),
  ),
})).value;

/** A value as a person might type it, with numbered comments in every possible place. */
function typed(value, pick, lineEnd) {
  let comments = 0;
  const gap = () =>
    pick(["", "", " ", "\n", "\n  ", " // c#, }\n", "\n // c# \n", "/* c# */", "/* c#\n*/"])
      .replace("#", () => `<${comments++}>`).replaceAll("\n", lineEnd);
  const list = (parts) => parts.join(",") + (parts.length ? pick(["", ","]) : "") + gap();
  const bare = (it) => {
    if (Array.isArray(it)) return `[${list(it.map(write))}]`;
    if (!it || typeof it !== "object") return JSON.stringify(it);
    return `{${list(Object.entries(it).map(([key, part]) => `${write(key)}:${write(part)}`))}}`;
  };
  const write = (it) => gap() + bare(it) + gap();
  return pick(["", "\uFEFF"]) + write(value);
}

function pathsIn(value) {
  if (!value || typeof value !== "object") return [[]];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return [[], ...parts.flatMap(([key, part]) => pathsIn(part).map((path) => [key, ...path]))];
}

Deno.test("any edit gives the value that was meant, and loses no comment, BOM or line end", async () => {
  const commentsOf = (text) => (text.match(/c<\d+>/g) ?? []).sort();
  const edits = fc.constantFrom("set", "add", "remove", "move");
  const lineEnds = fc.constantFrom("\n", "\r\n");
  const property = (root, value, edit, lineEnd, choices) => {
    let next = 0;
    const pick = (options) => options[choices[next++ % choices.length] % options.length];
    const expected = structuredClone({ root });
    const before = typed(expected, pick, lineEnd) + lineEnd;
    const path = ["root", ...pick(pathsIn(root))];
    const parent = path.slice(0, -1).reduce((it, key) => it[key], expected);
    const key = path.at(-1);
    const inList = Array.isArray(parent);
    let after;
    if (edit === "remove") {
      after = setValue(before, path, undefined);
      inList ? parent.splice(key, 1) : delete parent[key];
    } else if (edit === "move" && inList) {
      const to = pick([...parent.keys()]);
      after = moveItem(before, path.slice(0, -1), key, to);
      parent.splice(to, 0, ...parent.splice(key, 1));
    } else {
      const target = edit === "set" ? key : inList ? parent.length : "new";
      after = setValue(before, path.with(-1, target), value);
      parent[target] = value;
    }
    const errors = [];
    const got = parse(after.replace("\uFEFF", ""), errors, { allowTrailingComma: true });
    assert.deepEqual([got, errors], [expected, []], after);
    assert.deepEqual(commentsOf(after), commentsOf(before));
    assert.equal(after.startsWith("\uFEFF"), before.startsWith("\uFEFF"));
    assert.doesNotMatch(after, lineEnd === "\n" ? /\r/ : /[^\r]\n|\r[^\n]/);
  };
  const choices = fc.array(fc.noBias(fc.nat(1000)), { minLength: 97, maxLength: 97 });
  await fc.assert(fc.property(VALUE, VALUE, edits, lineEnds, choices, property), {
    seed: 12,
    numRuns: 3000,
  });
});
