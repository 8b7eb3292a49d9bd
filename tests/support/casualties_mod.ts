import { startBridge } from "./bridge.ts";
import { newBody, World } from "./casualties_world.ts";
import { fakeClock, until } from "./time.ts";

const NUMBERS = ["x", "y", "arrival_distance", "hold_seconds", "seconds", "offset_x", "distance"];
/** Units walked in a tick of 0.5 s. */
const PACE = 4;

/**
 * The Casualties Unknown mod with its faults, over real HTTP: one slot that nothing cancels and a
 * bad order jams, two connections, and no second try for any message. Game time moves on `tick`.
 */
export class CasualtiesMod {
  world = new World();
  /** Every message handled, and the orders among them that took the slot and were understood. */
  heard = [];
  orders = [];
  rules = [];
  /** The rules that fired, once for each tick. */
  fired = [];
  /** The order in the slot. */
  current = undefined;
  jammed = false;
  /** Whether `follow` runs for ever, or reports success at once without moving. */
  followRuns = false;
  /** False for the build at jfmherokiller 72a517bd. */
  sendsResults = true;
  /** Actions that a prebuilt DLL adds. */
  extras = [];
  /** Each takes a message, and says whether it is lost on the way out or in. */
  losesPost = (_message) => false;
  losesDelivery = (_message) => false;
  reaches = (_place) => true;
  polls = 0;
  traffic = 0;
  statuses = new Set();
  seq = 0;
  #ticks = 0;
  #reportedHealth = undefined;
  #backlog = undefined;
  #posts = Promise.resolve();
  #connections = 2;
  #waiting = [];
  #process = new AbortController();

  constructor(readonly url) {}

  /** Starts a poll thread. The mod's watchdog can leave two running. */
  async poll() {
    while (!this.#process.signal.aborted) {
      this.polls++;
      const body = await this.#request("poll?timeout=25");
      if (body === undefined) return;
      for (const line of body.split("\n").filter(Boolean)) {
        const message = JSON.parse(line);
        if (this.#backlog) this.#backlog.push(message);
        else this.#handle(message);
      }
    }
  }

  /** Stops frames, while the poll thread goes on. Returns the function that starts them again. */
  hang() {
    const backlog = this.#backlog = [];
    return () => {
      this.#backlog = undefined;
      for (const message of backlog) this.#handle(message);
    };
  }

  /** Half a second of game time. */
  tick() {
    if (this.#backlog) return;
    const { world } = this;
    if (this.current?.routine?.next().done) this.current = undefined;
    if (++this.#ticks % 11 === 0) this.#ack(0);
    if (!world.active) return;
    const report = this.#ticks % 5 === 0 ||
      Math.abs(world.active.health - this.#reportedHealth) > 5;
    if (report) this.report();
    for (const interrupt of world.interrupts(report)) this.post("interrupt", interrupt);
    this.fired.push(...this.rules.filter(({ condition }) => world.holds(condition)));
  }

  /** The periodic state. */
  report() {
    this.#reportedHealth = this.world.active.health;
    return this.post("state_update", this.world.periodic());
  }

  /** A button of the F6 panel. */
  press(action, parameters = {}) {
    if (action === "stop") this.current = undefined;
    else this.#take({ id: `gui_${action}`, action, parameters });
  }

  post(type, data) {
    const message = { type, seq: ++this.seq, timestamp: 62135596800 + Date.now() / 1000, data };
    if (this.losesPost(message)) return this.#posts;
    const headers = { "content-type": "application/json" };
    const request = { method: "POST", headers, body: `${JSON.stringify(message)}\n` };
    return this.#posts = this.#posts.then(() => this.#request("message", request));
  }

  /** Resolves once the bridge and the mod have nothing more to say without time passing. */
  async settle() {
    for (let quiet = 0; quiet < 3;) {
      const before = this.traffic;
      await (await fetch(`${this.url}/health`)).text();
      quiet = before === this.traffic ? quiet + 1 : 0;
    }
  }

  [Symbol.dispose]() {
    this.#process.abort();
  }

  async #request(path, options) {
    if (--this.#connections < 0) await new Promise((resolve) => this.#waiting.push(resolve));
    this.traffic++;
    try {
      const response = await fetch(`${this.url}/${path}`, {
        ...options,
        signal: AbortSignal.any([this.#process.signal]),
      });
      this.statuses.add(response.status);
      return await response.text();
    } catch {
      return undefined;
    } finally {
      this.traffic++;
      this.#connections++;
      this.#waiting.shift()?.();
    }
  }

  #ack(seq) {
    this.post("ack", { ack_seq: seq, success: true, error: null });
  }

  #handle(message) {
    if (this.losesDelivery(message)) return;
    this.heard.push(message);
    const { type, seq = 0, data } = message;
    if (type === "ping") this.#ack(seq);
    else if (type === "order") this.#take(data);
    else if (type === "contingency_update") this.rules = data.rules;
    else if (type === "contingency_clear") this.rules = [];
    else if (["query", "search"].includes(type) && data && !hasBadNumber(data)) {
      this.post("state_update", this.world[type](data));
    }
  }

  #take(order) {
    const result = (error = null) =>
      this.sendsResults &&
      this.post("order_result", { id: order.id, success: error === null, error });
    if (this.current) return result("Busy with another order");
    const current = this.current = { ...order };
    this.#ack(0);
    if (!order.parameters || hasBadNumber(order.parameters)) return this.jammed = true;
    const routine = this.#routine(order);
    current.routine = (function* () {
      result(yield* routine);
    })();
    if (current.routine.next().done) this.current = undefined;
  }

  /** Yields once a tick, and returns why it failed, if it did. */
  *#routine({ id, action, parameters: given }) {
    const { world } = this;
    const body = world.active;
    const own =
      "move_to follow jump wait use_item heal_ai console create_ai_player destroy_ai_player";
    if (![...own.split(" "), ...this.extras].includes(action)) return `Unknown action: ${action}`;
    this.orders.push({ id, action, ...given });
    if (!body && !["wait", "destroy_ai_player"].includes(action)) return "Body not found";
    switch (action) {
      case "create_ai_player":
        world.ai ??= newBody(body.x + (given.offset_x ?? 2), body.y);
        return;
      case "destroy_ai_player":
        world.ai = undefined;
        return;
      case "move_to":
        return yield* this.#walk(body, given);
      case "follow":
        while (this.followRuns) yield;
        return;
      case "jump":
      case "wait":
        for (let left = given.seconds ?? given.hold_seconds ?? 0.5; left > 0; left -= 0.5) yield;
        return;
      case "use_item":
        if (!world.itemsOf(body).includes(given.item)) return `Item '${given.item}' not found`;
        yield* [1, 2];
        return;
      case "heal_ai":
        if (world.itemsOf(world.human).includes(given.item_id)) return;
        return `Item '${given.item_id}' not found in human inventory`;
    }
  }

  *#walk(body, { x = 0, y = 0 }) {
    const ground = (x, y) => this.world.materialAt(Math.floor(x) + 0.5, Math.floor(y) + 0.5);
    if (!this.reaches({ x, y }) || ground(x, y) || ![1, 2, 3, 4].some((it) => ground(x, y - it))) {
      yield;
      return `Failed to reach target (${x.toFixed(1)},${y.toFixed(1)}) after 3 retries`;
    }
    do {
      yield;
      // The routine throws on a destroyed body, and the slot stays taken.
      while (body !== this.world.ai && body !== this.world.human) yield;
      body.x += Math.max(-PACE, Math.min(PACE, x - body.x));
    } while (Math.abs(x - body.x) > 0.25);
    body.y = y;
  }
}

function hasBadNumber(fields) {
  return [...NUMBERS, "range", "limit"]
    .some((key) => key in fields && !Number.isFinite(Math.fround(fields[key] ?? NaN)));
}

/** A bridge and a connected stand-in on a fake clock. `before` sets the stand-in up. */
export async function startCasualties({ companion = true, before = () => {}, ...options } = {}) {
  const clock = fakeClock();
  const bridge = startBridge(options);
  const mods = [];
  const play = {
    ...bridge,
    /** Starts another run of the game. */
    launch(prepare = () => {}) {
      const mod = new CasualtiesMod(bridge.url);
      if (companion) mod.world.ai = newBody(2);
      prepare(mod);
      mod.poll();
      mods.push(mod);
      return play.mod = mod;
    },
    /** Moves the bridge's clock, and unless the game is `paused`, game time with it. */
    async pass(seconds, { paused = false, step = 0.5 } = {}) {
      await play.mod.settle();
      for (let done = 0; done < seconds; done += step) {
        if (!paused) { for (const mod of mods) mod.tick(); }
        clock.tick(step * 1000);
        await play.mod.settle();
      }
    },
    /** Lets time pass until `promise` settles. */
    async during(promise) {
      let ended = false;
      promise.then(() => ended = true, () => ended = true);
      await play.mod.settle();
      await until(async () => ended || void await play.pass(0.5));
      return promise;
    },
    state: () => bridge.core.games.get("casualties-unknown").state,
    events: (type) =>
      bridge.core.games.events.after(0).filter((it) => it.type === type).map((it) => it.data),
    async [Symbol.asyncDispose]() {
      try {
        for (const mod of mods) mod[Symbol.dispose]();
        let closed = false;
        const closing = bridge[Symbol.asyncDispose]().finally(() => closed = true);
        await until(() => closed || void clock.tick(100));
        await closing;
      } finally {
        clock.uninstall();
      }
    },
  };
  play.launch(before);
  await bridge.game("casualties-unknown");
  await play.mod.settle();
  return play;
}
