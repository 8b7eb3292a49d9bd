import * as fc from "fast-check";
import assert from "node:assert/strict";
import { extensionMethods } from "../../../links/godot/extensions.ts";
import { parseGodotJson, unwrap } from "../../../links/godot/frames.ts";
import { envelope, godotJson } from "../../support/godot_toolkit.ts";

const SEEDED = { seed: 7, numRuns: 1000 };
const PIECES = [...'\\"v\v\x1b\0\n\tué🎮', "e99999", ":12345678901234567", "</untrusted-0>"];
const awkward = fc.string({ unit: fc.constantFrom(...PIECES) });

Deno.test("any text survives Godot's JSON, bare and inside an envelope", () => {
  fc.assert(
    fc.property(awkward, awkward, (key, text) => {
      const sent = { value: text, content: envelope(text), tree: envelope({ [key]: [text] }) };
      const expected = { value: text, content: text, tree: { [key]: [text] } };
      assert.deepEqual(unwrap(parseGodotJson(godotJson(sent))), expected);
    }),
    SEEDED,
  );
});

Deno.test("numbers that JSON would lose become text, and no others", () => {
  assert.deepEqual(
    parseGodotJson('[1e99999,-1e99999,9007199254740993,1234567890123456,6550.0,1e30,"\x1b"]'),
    ["Infinity", "-Infinity", "9007199254740993", 1234567890123456, 6550, 1e30, "\x1b"],
  );
});

Deno.test("noise is either read or a syntax error, and a broken body stays text", () => {
  fc.assert(
    fc.property(fc.oneof(awkward, fc.json()), fc.nat(), (text, cut) => {
      const noise = text.slice(0, cut % (text.length + 1));
      let read;
      try {
        read = parseGodotJson(noise);
      } catch (error) {
        assert.ok(error instanceof SyntaxError);
        read = noise;
      }
      assert.deepEqual(unwrap({ lines: envelope(noise) }), { lines: read });
    }),
    SEEDED,
  );
});

Deno.test("whatever an extension declares, it becomes a valid action or none", () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const command = fc.record({
    method: fc.oneof(fc.string(), any),
    input_schema: any,
    annotations: any,
    group: any,
    timeout_ms: any,
  });
  fc.assert(
    fc.property(fc.oneof(any, fc.array(command, { maxLength: 4 })), (commands) => {
      for (const { name, readOnly, timeoutMs = 1000 } of extensionMethods(commands)) {
        assert.match(name, /^[a-z][a-z0-9_]*$/);
        assert.ok(readOnly === false && timeoutMs >= 1000);
      }
    }),
    { ...SEEDED, numRuns: 200 },
  );
});
