import { delay } from "../../lib/async.ts";

const ACTIONS = [{ name: "follow", description: "Follow.", standing: true }];

/** A small client of the native protocol, which makes the mistakes that `flaws` names. */
export function startFlawedMod(url, flaws) {
  const life = new AbortController();
  const { signal } = life;
  const game = crypto.randomUUID();
  const running = new Map();
  const ran = [];
  const actions = flaws.hello?.actions ?? ACTIONS;
  let epoch = "", ack = 0, seq = 0, waiting = [], posting = false;

  async function request(path, body) {
    const under = epoch;
    const query = new URLSearchParams({ game, epoch, ack, ...flaws.query });
    try {
      const init = { method: body ? "POST" : "GET", body, headers: flaws.headers, signal };
      const response = await fetch(`${url}/${path}?${query}`, init);
      const text = await response.text();
      if (!response.ok) throw new Error(text);
      if (under !== epoch && !flaws.obeysOldEpoch) return true;
      for (const line of text.split("\n").filter(Boolean)) receive(JSON.parse(line));
      return true;
    } catch {
      await delay(50, signal).catch(() => {});
      return false;
    }
  }

  function receive({ type, seq, data }) {
    if (type === "epoch") return greet(data.epoch);
    if (!type || (seq <= ack && !flaws.keepsDuplicates)) return;
    ack = Math.max(ack, seq);
    if (type === "cancel") cancel(data);
    else if (type === "order" || flaws.ignoresType) run(data);
  }

  function greet(next) {
    epoch = next;
    waiting = [];
    if (!flaws.keepsAck) ack = 0;
    say("hello", {
      protocol: 1,
      name: "flawed",
      actions,
      state_names: ["health"],
      state: { health: 1 },
      running: [...running.values()],
      ...flaws.hello,
    });
  }

  function run(order) {
    const { id } = order;
    const action = actions.find(({ name }) => name === order.action);
    if (action) ran.push(action.name);
    if (action?.standing) {
      running.set(id, order);
      if (!flaws.noProgress) say("progress", { id });
    } else if (action || !flaws.ignoresUnknownAction) {
      say("order_result", { id, success: Boolean(action), error: "No such action." });
    }
  }

  function cancel({ id }) {
    if (flaws.ignoresCancel || !(running.delete(id) || flaws.answersEveryCancel)) return;
    say("order_result", { id, success: false, cancelled: true });
  }

  async function say(type, data) {
    waiting.push({ type, data });
    if (posting && !flaws.overlaps) return;
    posting = true;
    while (waiting.length && !signal.aborted) await post(waiting.splice(0));
    posting = false;
  }

  async function post(messages) {
    const number = () =>
      messages.map((it) => JSON.stringify({ ...it, seq: flaws.sameSeq ? 1 : ++seq })).join("\n");
    let body = number();
    while (!await request("message", body) && !signal.aborted && !flaws.dropsFailedPost) {
      if (flaws.renumbers) body = number();
    }
  }

  const heartbeat = setInterval(() => epoch && !flaws.noHeartbeat && say("state_update", {}), 200);
  const polling = (async () => {
    while (!signal.aborted) await request("poll");
  })();
  return {
    ran,
    [Symbol.asyncDispose]() {
      clearInterval(heartbeat);
      life.abort();
      return polling;
    },
  };
}
