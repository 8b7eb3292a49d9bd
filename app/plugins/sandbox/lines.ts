/** Hands over each line of a stream. Throws rather than gather more than `limit` characters. */
export async function readLines(
  stream: ReadableStream<Uint8Array>,
  onLine: (line: string) => void,
  limit = Infinity,
): Promise<void> {
  const decoder = new TextDecoder();
  let line = "";
  for await (const chunk of stream) {
    for (const [i, piece] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
      if (i > 0) onLine(line);
      line = i > 0 ? piece : line + piece;
      if (line.length > limit) throw new RangeError(`a message is over ${limit} characters`);
    }
  }
}

const encoder = new TextEncoder();
// Taken now, since the guest hides it from plugins.
const { stdout } = Deno;

export function writeLine(line: string): void {
  let bytes = encoder.encode(`${line}\n`);
  while (bytes.length) bytes = bytes.subarray(stdout.writeSync(bytes));
}
