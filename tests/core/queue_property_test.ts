import * as fc from "fast-check";
import assert from "node:assert/strict";
import { setImmediate } from "node:timers";
import { ALL_RIGHTS, Caller } from "../../core/access/caller.ts";
import { Core } from "../../core/core.ts";
import { addPuppet } from "../support/puppet.ts";

const step = fc.record({
  kind: fc.constantFrom("place", "place", "place", "finish", "lose", "cancel", "switch", "busy"),
  action: fc.constantFrom("move_to", "follow", "wait", "say"),
  who: fc.constantFrom("player", "rule", "agent"),
  pick: fc.nat(),
});

/** Every promise that can settle has done so by the next turn of the event loop. */
const settle = () => new Promise((resolve) => setImmediate(resolve));

Deno.test("whatever happens, one change runs at a time and each order ends exactly once", async () => {
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 60, size: "max" }),
    fc.boolean(),
    async (steps, cancels) => {
      const { games } = new Core({ read() {}, write() {} });
      const { game, sent, set } = addPuppet({ games }, { cancels });
      const placed = [];
      for (const { kind, action, who, pick } of steps) {
        if (kind === "place") {
          const caller = new Caller({ kind: who, name: who, rights: ALL_RIGHTS });
          const cancel = new AbortController();
          const request = {
            ...game.prepare(action, {}),
            game: game.name,
            caller,
            signal: cancel.signal,
          };
          placed.push({ order: game.queue.place(request), cancel });
        }
        if (kind === "cancel") placed[pick % placed.length]?.cancel.abort();
        if ((kind === "finish" || kind === "lose") && sent.length) {
          Object.assign(sent[pick % sent.length], { isOver: true })[kind]();
        }
        if (kind === "switch") set({ body: pick % 2 ? "human" : "companion" });
        if (kind === "busy") game.queue.busy = pick % 2 === 0;
        await settle();
        const changes = game.queue.orders.filter((it) => !it.action.concurrent);
        const running = changes.filter((it) => it.status === "running");
        assert.ok(running.length <= 1);
        const [finished] = sent.filter((it) => it.isOver && it.order.status === "running");
        assert.equal(finished, undefined, "an order that the game ended is still running");
        const due = changes.some((it) => !game.queue.isPaused(it));
        assert.ok(running.length || !due || game.queue.busy, "the queue stalled");
      }
      game.leave("the test ended");
      for (const { lose } of sent) lose();
      await Promise.allSettled(placed.map(({ order }) => order.outcome()));
      const ended = games.journal.after(0).map(({ id }) => id);
      assert.equal(new Set(ended).size, ended.length);
      assert.ok(placed.every(({ order }) => ended.includes(order.id)));
      assert.equal(new Set(sent.map(({ order }) => order)).size, sent.length);
      assert.deepEqual(game.queue.orders, []);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
