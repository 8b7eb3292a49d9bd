import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { parseJson } from "../../../lib/json.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { encodeFrame, FrameReader } from "../../../links/gabp/frames.ts";

const RUNS = { seed: 7, numRuns: 300 };
const awkward = fc.constantFrom("}{", 'Content-Length: 2\r\n\r\n{}"', "Zoë 🦊", "\ud800");
const message = fc.record({ value: fc.oneof(fc.jsonValue({ maxDepth: 2 }), awkward) })
  .map((it) => parseJson(JSON.stringify(it)));
const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
const header = (length) => Buffer.from(`Content-Length: ${length}\r\n\r\n`);

function read(bytes, sizes = [bytes.length]) {
  const reader = new FrameReader(), messages = [];
  for (let at = 0, i = 0; at < bytes.length; i++) {
    reader.push(bytes.subarray(at, at += sizes[i % sizes.length]), (it) => messages.push(it));
  }
  return messages;
}

Deno.test("what is encoded is ASCII and reads back the same", () => {
  fc.assert(
    fc.property(message, sizes, (sent, sizes) => {
      const bytes = Buffer.from(encodeFrame(sent));
      assert.ok(bytes.every((byte) => byte < 128));
      assert.deepEqual(read(bytes, sizes), [sent]);
    }),
    RUNS,
  );
});

Deno.test("every message is recovered, however writers interleave and TCP splits", () => {
  const picks = fc.array(fc.nat(), { minLength: 24, maxLength: 24 });
  fc.assert(
    fc.property(fc.array(message, { maxLength: 12 }), picks, sizes, (messages, picks, sizes) => {
      const writers = messages.map((it) => Buffer.from(JSON.stringify(it)))
        .map((body) => [header(body.length), body]);
      const parts = [], expected = [];
      for (const pick of picks.slice(0, messages.length * 2)) {
        const open = writers.filter(({ length }) => length);
        const writer = open[pick % open.length];
        parts.push(writer.shift());
        if (!writer.length) expected.push(parseJson(String(parts.at(-1))));
      }
      assert.deepEqual(read(Buffer.concat(parts), sizes), expected);
    }),
    RUNS,
  );
});

Deno.test("damaged streams give objects or a named fault, and never a hang", () => {
  const scraps = fc.oneof(
    message.map((it) => Buffer.from(encodeFrame(it))),
    fc.nat(40).map(header),
    fc.uint8Array({ maxLength: 30 }).map((it) => Buffer.from(it)),
    fc.constantFrom("{}", "[]", "null", "\r\n\r\n", "Content-Length: -1").map((it) =>
      Buffer.from(it)
    ),
  );
  fc.assert(
    fc.property(fc.array(scraps), sizes, (parts, sizes) => {
      let messages = [];
      try {
        messages = read(Buffer.concat(parts), sizes);
      } catch (error) {
        assert.match(error.message, /^the mod /);
      }
      for (const it of messages) assert.equal(Object.getPrototypeOf(it), Object.prototype);
    }),
    { ...RUNS, numRuns: 2000 },
  );
});

Deno.test("a bad body of known length is skipped, and headers are read in any case", () => {
  const stream = 'Content-Length: 3\r\n\r\n{x}content-type: a\r\ncontent-length:7\r\n\r\n{"a":1}';
  assert.deepEqual(read(Buffer.from(stream)), [{ a: 1 }]);
});

Deno.test("endless headers and other protocols are refused at once", () => {
  assert.throws(() => read(Buffer.alloc(1024, "a")), /does not speak GABP/);
  assert.throws(() => read(Buffer.concat(Array(65).fill(header(5)))), /headers without bodies/);
});

Deno.test("a message at the limit is read from small chunks", () => {
  const text = "a".repeat(LIMITS.bodyBytes - 11);
  assert.equal(read(Buffer.from(encodeFrame({ text })), [1400])[0].text, text);
});

Deno.test("an oversized body is passed over, even between another's header and body", () => {
  const huge = Buffer.from(JSON.stringify({ text: "a".repeat(LIMITS.bodyBytes) }));
  const small = Buffer.from('{"a":1}');
  for (const bodies of [[huge, small], [small, huge]]) {
    const stream = [header(huge.length), header(7), ...bodies, header(7), small];
    assert.deepEqual(read(Buffer.concat(stream), [60_001, 3]), [{ a: 1 }, { a: 1 }]);
  }
});
