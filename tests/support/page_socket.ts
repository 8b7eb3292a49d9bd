import assert from "node:assert/strict";
import { addressWithTicket } from "../../app/dashboard/passes.ts";

export function ticketFor({ token, port }) {
  return new URL(addressWithTicket(token, port)).searchParams.get("ticket");
}

/** The dashboard's socket, as the page opens it. */
export async function openPageSocket(port) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/dashboard/socket`);
  const closed = new Promise((resolve) => socket.onclose = resolve);
  const waiting = new Map();
  let count = 0;
  socket.onmessage = ({ data }) => {
    const [id, answer] = JSON.parse(data);
    waiting.get(id)(answer);
    waiting.delete(id);
  };
  await new Promise((resolve, reject) => [socket.onopen, socket.onerror] = [resolve, reject]);
  function ask(question) {
    socket.send(JSON.stringify([++count, question]));
    const answered = new Promise((resolve) => waiting.set(count, resolve));
    return Promise.race([answered, closed.then(() => ({ error: { code: "closed" } }))]);
  }
  return {
    socket,
    closed,
    ask,
    /** The result of a call that must succeed. */
    async value(name, args = {}, game) {
      const { value, error } = await ask({ type: "call", name, args, game });
      assert.equal(error, undefined);
      return value;
    },
    async [Symbol.asyncDispose]() {
      socket.close();
      await closed;
    },
  };
}

/** A page that has traded a fresh ticket for a pass, and joined with it. */
export async function joinAsPage(host) {
  const page = await openPageSocket(host.port);
  const { value: pass } = await page.ask({ type: "redeem", ticket: ticketFor(host) });
  await page.ask({ type: "join", ...pass });
  return { ...page, pass };
}
