import { within } from "../../lib/async.ts";
import { LongPoll } from "../../links/long_poll/mod.ts";
import { readConfig } from "../home/config.ts";
import type { Connection } from "./connection/connection.ts";
import { LocalConnection } from "./connection/local.ts";
import type { Place } from "../home/place.ts";
import { isLoopback, listen, type Listening } from "./http/listen.ts";
import { router } from "./http/routes.ts";
import type { Claim } from "../home/agents.ts";
import { Parts } from "./services.ts";
import { ensureToken } from "../home/tokens.ts";

/** The process that owns the port, and with it the games and the rules. */
export class Host {
  readonly parts: Parts;
  readonly longPoll: LongPoll;
  readonly port: number;
  readonly token: string;
  /** Set when it listens beyond loopback, where mods need a token too. */
  readonly gameToken?: string;
  #listening: Listening;
  #closing = new AbortController();
  #dashboardCommands?: Promise<unknown>;

  /** Throws `port_in_use` before it has touched any state, if another process is the host. */
  constructor({ home, port }: Place) {
    const config = readConfig(home);
    const address = config.listen ?? Deno.env.get("CU_MCP_HTTP_HOST");
    // Nothing below awaits, so no request arrives before the parts exist.
    this.#listening = listen(port, address, router(this));
    this.port = this.#listening.port;
    try {
      this.token = ensureToken(home);
      if (address && !isLoopback(address)) this.gameToken = ensureToken(home, "game_token");
      this.parts = new Parts(home, config);
    } catch (error) {
      this.#listening.close();
      throw error;
    }
    this.longPoll = new LongPoll(this.parts.core.games);
  }

  /** Aborts when the host shuts down, to end whatever holds a request open. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  connect(claim: Claim): Connection {
    return new LocalConnection(this, this.parts.roster.callerFor(claim));
  }

  /** Most hosts never run one of these, so they are loaded by the first call. */
  addDashboardCommands(): Promise<unknown> {
    return this.#dashboardCommands ??= import("../dashboard/commands/mod.ts")
      .then((it) => this.parts.core.commands.replace("dashboard", it.dashboardCommands(this)));
  }

  async close(): Promise<void> {
    if (this.closing.aborted) return;
    await this.parts.close();
    await this.longPoll.close();
    this.#closing.abort();
    await within(200, this.#listening.close());
  }
}
