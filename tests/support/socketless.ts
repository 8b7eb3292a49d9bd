/** A `fetch` that calls a `LongPoll` directly, so that a TypeScript mod can run on a fake clock. */
export function socketless(longPoll) {
  return async (address, { method, body, signal }) => {
    const query = new URLSearchParams(address.slice(address.indexOf("?")));
    return method === "GET" ? await longPoll.poll(query, signal) : longPoll.message(query, body);
  };
}
