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
