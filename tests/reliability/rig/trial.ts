import assert from "node:assert/strict";
import { delay } from "../../../lib/async.ts";
import { seeded } from "../../support/cutting_proxy.ts";
import { isRunning } from "../../support/plugins.ts";
import { until } from "../../support/time.ts";
import { Arena, PATIENCE } from "./arena.ts";
import { BRIDGE_FAULTS, GAME_FAULTS } from "./faults.ts";
import { isTruthful, readLedger } from "./ledger.ts";
import { rewriteRules } from "./rule_writer.ts";
import { giveOrders, readJournal, toCall } from "./traffic.ts";

const CLIENTS = 3;
const CALLS_PER_CLIENT = 3;
const RESUMABLE = ["walk", "guard"];

/**
 * Gives orders under faults until `orders` of them are done and each fault has been dealt,
 * then holds every outcome against the ledger. The seed fixes what is dealt, but not the timing.
 */
export async function runTrial({ seed, orders, pauseMs, mischief, bundled = false }) {
  await using arena = await Arena.open({ seed, clients: CLIENTS, mischief, bundled, twin: true });
  const trial = new Trial(arena, seed, orders);
  await trial.run(pauseMs);
  await trial.settle();
  return trial.verdict();
}

class Trial {
  /** By tag: the action, and the outcome that its caller was told, if it was told one. */
  orders = new Map();
  /** By order id: the journal's entries, from every host. */
  journal = new Map();
  /** The sandboxes of hosts that were killed. */
  orphans = [];
  /** How many orders are known to have run to their end. */
  done = 0;
  over = false;
  /** While the player's Stop is certainly in force: the tags of the changes that agents tried. */
  stop;
  triedDuringStops = [];
  #dealt = {};
  #times = {};

  constructor(readonly arena, readonly seed, readonly wanted) {
    this.random = seeded(seed);
  }

  /** A tag that no other order has. */
  tag(action) {
    const tag = `t${this.orders.size}`;
    this.orders.set(tag, { action });
    return tag;
  }

  async time(name, task) {
    const start = performance.now();
    await task();
    (this.#times[name] ??= []).push(Math.round(performance.now() - start));
  }

  async run(pauseMs) {
    const dealers = [GAME_FAULTS, BRIDGE_FAULTS].map((it, i) => this.#deal(it, i, pauseMs));
    const tasks = [
      Promise.all(dealers).then(() => this.over = true),
      ...Array.from({ length: (CLIENTS + 1) * CALLS_PER_CLIENT }, (_, i) => {
        const seat = i % (CLIENTS + 1);
        return giveOrders(this, seat < CLIENTS ? seat : "player", seeded(this.seed * 1000 + i));
      }),
      ...Array.from({ length: CLIENTS }, (_, seat) => rewriteRules(this, seat)),
      readJournal(this),
    ];
    // A failure must not leave the others starting processes in an arena that has closed.
    await Promise.all(tasks).finally(() => {
      this.over = true;
      return Promise.allSettled([...dealers, ...tasks]);
    });
  }

  async #deal(faults, stream, pauseMs) {
    const random = seeded(this.seed * 1000 - stream - 1);
    const due = () => this.done < this.wanted && !this.over;
    for (let round = 0; round === 0 || due(); round++) {
      const deck = Object.keys(faults).map((name) => ({ name, place: random() }));
      for (const { name } of deck.sort((a, b) => a.place - b.place)) {
        if (round ? !due() : this.over) return;
        // In the first round each fault meets orders in flight. Later ones may pile up.
        const busy = round ? 0 : this.done + 50;
        await until(() => this.done >= busy || this.over, PATIENCE);
        await delay(random() * 2 * pauseMs);
        await faults[name](this);
        this.#dealt[name] = (this.#dealt[name] ?? 0) + 1;
      }
    }
  }

  /** With the faults over, nothing is left open or running, and every client works. */
  async settle() {
    const { arena } = this;
    await until(async () => {
      await arena.ask("stop");
      return (await arena.ask("status")).games.filter(({ orders }) => !orders.length).length === 2;
    }, PATIENCE);
    await arena.ask("resume");
    for (const { text } of arena.seats) {
      await text(...toCall("work", { tag: this.tag("work") }));
    }
    await until(() => !this.orphans.some(isRunning), PATIENCE);
    assert.equal(arena.complaints, "");
  }

  verdict() {
    const ledger = readLedger(this.arena.ledgerPath);
    const lies = [];
    const judge = (tag, outcome, source) => {
      const resumable = RESUMABLE.includes(this.orders.get(tag).action);
      if (isTruthful(outcome, ledger.get(tag), { resumable })) return;
      lies.push({ tag, ...this.orders.get(tag), [source]: outcome, ledger: ledger.get(tag) });
    };
    for (const [tag, { outcome = "unknown" }] of this.orders) judge(tag, outcome, "told");
    for (const entries of this.journal.values()) {
      // Only an order that one host lost sight of can be taken over, and ended, by the next.
      if (entries.slice(0, -1).some(({ status }) => status !== "unknown")) lies.push({ entries });
      const { tag, status } = entries.at(-1);
      if (!this.orders.has(tag)) continue;
      // Such a tag goes on to another order, after an interruption or a withdrawal.
      const goesOn = [...RESUMABLE, "once rule"].includes(this.orders.get(tag).action);
      if (status !== "cancelled" || !goesOn) judge(tag, status, "journal");
    }
    assert.deepEqual(lies.slice(0, 10), [], `${lies.length} untruths with seed ${this.seed}`);
    assert.ok(!ledger.get("rule").includes("overlapped"), "a rule's change ran beside another");
    assert.ok(this.triedDuringStops.length > 0);
    assert.deepEqual(
      this.triedDuringStops.filter((tag) => ledger.has(tag)),
      [],
      "sent during Stop",
    );
    const strays = [...readLedger(this.arena.twinLedgerPath).keys()].filter((it) =>
      this.orders.has(it)
    );
    assert.deepEqual(strays, [], "these orders reached the other game");

    const count = (items) =>
      Object.fromEntries(Map.groupBy(items, String).entries().map(([it, all]) => [it, all.length]));
    const told = [...this.orders.values()].map(({ outcome = "none to hear" }) => outcome);
    const ran = [...this.orders].filter(([tag]) => ledger.has(tag)).map(([, it]) => it.action);
    return {
      "orders begun": { ...count(ran), "repeating rule": count(ledger.get("rule")).began },
      "refused during Stop": this.triedDuringStops.length,
      outcomes: count(told),
      "journal entries": this.journal.size,
      faults: { ...this.#dealt, cut: this.arena.proxy.cuts, ...count(ledger.get("request") ?? []) },
      "milliseconds, median and most": Object.fromEntries(
        Object.entries(this.#times).map(([name, times]) => {
          times.sort((a, b) => a - b);
          return [name, [times[times.length >> 1], times.at(-1)]];
        }),
      ),
    };
  }
}
