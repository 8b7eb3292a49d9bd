import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { attach } from "../../../app/host/connection/attach.ts";
import { RUN_BUNDLE, selfCommand } from "../../../app/executable.ts";
import { bundle } from "../../../release/bundle.ts";
import { cuttingProxy } from "../../support/cutting_proxy.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { plugin } from "../../support/plugins.ts";
import { askingMcp, commandLine, newClient } from "../../support/process.ts";
import { until } from "../../support/time.ts";

const GAME = fileURLToPath(new URL("ledger_game.ts", import.meta.url));
/** Long, so that a busy machine is not taken for a hang. */
export const PATIENCE = { seconds: 60 };

/** A plugin that places one order. Each `version` is another program. */
export const relay = (version = 0) =>
  plugin(`await game.order("work", args); return ${version};`, {
    fields: "input: { tag: z.string(), ms: z.number().optional() },",
  });

/** The player's rules, which interrupt the agents' orders about once a second. */
export const playerRules = (version = 0) => ({
  rules: [
    { name: "alarm", condition: "interrupt('alarm')", action: "work" },
    { name: "low", condition: `health < ${5 + version % 5}%`, action: "walk" },
    { name: "near", condition: "nearest('enemy').distance < 0.2", action: "relay" },
  ].map((rule) => ({ ...rule, parameters: { tag: "rule", ms: 5 }, cooldown: 0.5 })),
});

/** Several `tagalong mcp` processes and the ledger game, in a home folder and on a port of theirs. */
export class Arena {
  home = scratchHome({ "commands/relay.ts": relay(), "rules/player.jsonc": playerRules() });
  port = freePort();
  /** The MCP clients. A seat is empty while its process is being replaced. */
  seats = [];
  /** What any Tagalong process wrote to its standard error. */
  complaints = "";
  game;
  /** A second game of the same name, for which no order is ever meant. */
  twin;
  #work = scratchHome();
  #runs = 0;
  #options;
  #command = selfCommand();
  #player;

  /** `mischief` is the chance that a request is cut, and that it is delayed or duplicated. */
  static async open(options: { seed; clients; mischief; twin?; bundled?; flags? }) {
    const arena = new Arena();
    await arena.#open(options).catch(async (error) => {
      await arena[Symbol.asyncDispose]();
      throw error;
    });
    return arena;
  }

  async #open(options) {
    const { seed, clients, mischief, bundled, flags = [] } = this.#options = options;
    if (bundled) {
      await bundle("main.ts", this.#work.path);
      const main = join(this.#work.path, "main.js");
      this.#command = [Deno.execPath(), ...RUN_BUNDLE, ...flags, main];
    }
    await Promise.all(Array.from({ length: clients }, (_, seat) => this.fill(seat)));
    this.proxy = await cuttingProxy(this.port, { seed, chance: mischief });
    await this.startGame();
    if (!options.twin) return;
    this.twin = this.#spawnGame("twin", this.twinLedgerPath);
    await until(async () => (await this.ask("status")).games.length === 2, PATIENCE);
  }

  get twinLedgerPath() {
    return join(this.#work.path, "twin");
  }

  get ledgerPath() {
    return join(this.#work.path, "ledger");
  }

  async fill(seat) {
    const [command, ...args] = [...this.#command, "mcp"];
    const { env } = commandLine([], this);
    const transport = new StdioClientTransport({ command, args, env, stderr: "pipe" });
    transport.stderr.on("data", (text) => this.complaints += text);
    const client = newClient("2025");
    await client.connect(transport);
    this.seats[seat] = { ...askingMcp(client, "2025"), pid: transport.pid };
  }

  /** Takes a client out of its seat, to be ended. */
  vacate(seat) {
    return this.seats.splice(seat, 1, undefined)[0];
  }

  /** Resolves once the new game is connected under the name that the clients know. */
  async startGame() {
    const run = ++this.#runs;
    this.game = this.#spawnGame(run, this.ledgerPath);
    const connectedAs = async () => {
      for (const { name } of (await this.ask("status")).games) {
        const { value } = await this.call("get_game_state", {}, { game: name });
        if (value?.run === run) return name;
      }
    };
    assert.equal(await until(connectedAs, PATIENCE), "ledger");
  }

  #spawnGame(run, path) {
    const { seed, mischief } = this.#options;
    const settings = { url: this.proxy.url, path, seed: seed + this.#runs, mischief, run };
    const args = ["run", "-A", GAME, JSON.stringify(settings)];
    return new Deno.Command(Deno.execPath(), { args, stdin: "piped" }).spawn();
  }

  async closeGame() {
    await this.game.stdin.close();
    await this.game.status;
  }

  /** A call by the player, whose connection attaches to each host in turn and never hosts. */
  async call(name, args, options) {
    this.#player ??= until(() => attach({ ...this, home: this.home.path }, { player: true }), {
      ...PATIENCE,
      what: "a host",
    }).then((connection) => {
      connection.closed.then(() => this.#player = undefined);
      return connection;
    });
    return await (await this.#player).call(name, args, { ...options, whole: true });
  }

  /** The result of a call that is safe to repeat, of whichever host lives to answer it. */
  async ask(name, args) {
    const { value, error } = await until(async () => {
      const reply = await this.call(name, args);
      return reply.error?.code !== "unknown_outcome" && reply;
    }, PATIENCE);
    if (error) throw new Error(`${name}: ${error.message}`);
    return value;
  }

  hostSeat() {
    return until(async () => {
      const { host_pid } = await this.ask("status", { all: true });
      const seat = this.seats.findIndex((it) => it?.pid === host_pid);
      return seat >= 0 && { seat };
    }, PATIENCE).then(({ seat }) => seat);
  }

  async [Symbol.asyncDispose]() {
    await Promise.all([
      this.game?.[Symbol.asyncDispose](),
      this.twin?.[Symbol.asyncDispose](),
      ...this.seats.map((seat) => seat?.client.close()),
    ]);
    for (const it of [this.proxy, this.home, this.#work]) it?.[Symbol.dispose]();
  }
}
