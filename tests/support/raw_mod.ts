import { ACTIONS } from "./puppet.ts";

const HELLO = {
  protocol: 1,
  name: "raw",
  actions: ACTIONS.map(({ readOnly, ...action }) => ({ ...action, read_only: readOnly })),
  state_names: ["health", "max_health", "body", "inventory"],
  state: { health: 100, max_health: 100, body: "companion" },
};

/** The native protocol one request at a time, so that a test can lose, repeat or bend any of them. */
export class RawMod {
  id = crypto.randomUUID();
  epoch = "";
  ack = 0;
  seq = 0;

  constructor(readonly url) {}

  static async connect(url, hello) {
    const mod = new RawMod(url);
    await mod.greet(hello);
    return mod;
  }

  async greet(hello = {}) {
    const [{ data }] = await this.poll();
    Object.assign(this, { epoch: data.epoch, ack: 0 });
    return await this.send("hello", { ...HELLO, ...hello });
  }

  get query() {
    return `game=${this.id}&epoch=${this.epoch}&ack=${this.ack}`;
  }

  /** The lines of one poll, without acknowledging them. */
  async poll({ timeout = 25, signal } = {}) {
    const response = await fetch(`${this.url}/poll?${this.query}&timeout=${timeout}`, { signal });
    return (await response.text()).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The next message, acknowledged, as its type and data. */
  async take() {
    const [{ type, seq, data }] = await this.poll();
    this.ack = seq;
    return { type, ...data };
  }

  line(type, data) {
    return JSON.stringify({ type, seq: ++this.seq, data });
  }

  async post(body) {
    return await (await fetch(`${this.url}/message?${this.query}`, { method: "POST", body }))
      .json();
  }

  send(type, data) {
    return this.post(this.line(type, data));
  }

  /** Posts each second, as a real mod does, until disposed. A process can be slow to start. */
  staysAlive() {
    const pulse = setInterval(() => this.post("").catch(() => {}), 1000);
    return { [Symbol.dispose]: () => clearInterval(pulse) };
  }

  finish(id, result) {
    return this.send("order_result", { id, success: true, result });
  }
}
