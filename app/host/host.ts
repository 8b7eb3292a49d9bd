import type { Command } from "../../core/calls/command.ts";
import { within } from "../../lib/async.ts";
import { LongPoll } from "../../links/long_poll/mod.ts";
import type { Claim } from "../home/agents.ts";
import { ConfigInForce } from "../home/config.ts";
import { lockHome } from "../home/lock.ts";
import type { Place } from "../home/place.ts";
import { fileStore } from "../home/store.ts";
import { ensureToken } from "../home/tokens.ts";
import type { Connection } from "./connection/connection.ts";
import { LocalConnection } from "./connection/local.ts";
import { isLoopback, listen, type Listening } from "./http/listen.ts";
import { type Handler, type Route, router } from "./http/routes.ts";
import { Services } from "./services.ts";
import { SETTINGS } from "./settings.ts";

/** A way in for people or their programs, such as MCP over HTTP or the dashboard. */
export interface Face extends Pick<Route, "path" | "isPublic"> {
  /** Called at its first request. Most hosts never get one, so its code stays out of start-up. */
  load(host: Host): Promise<Handler>;
  commands?(host: Host): Command[];
}

/** The process that owns the port, and with it the games and the rules. */
export class Host {
  readonly home: string;
  readonly services: Services;
  readonly longPoll: LongPoll;
  readonly port: number;
  readonly token: string;
  /** Set when it listens beyond loopback, where mods need a token too. */
  readonly gameToken?: string;
  readonly startedAt: number = Date.now();
  #listening: Listening;
  #unlock?: () => void;
  #closing = new AbortController();
  #closed?: Promise<void>;

  /** Throws `port_in_use` before it has touched any state, if another process is the host. */
  constructor({ home, port }: Place, faces: Face[]) {
    this.home = home;
    const store = fileStore(home);
    const config = new ConfigInForce(home, SETTINGS, store);
    const address = config.current.listen ?? Deno.env.get("CU_MCP_HTTP_HOST");
    const routes = faces.map((face) => ({ ...face, load: () => face.load(this) }));
    // Nothing below awaits, so no request arrives before the services exist.
    this.#listening = listen(port, address, router(this, routes));
    this.port = this.#listening.port;
    try {
      this.token = ensureToken(home);
      this.#unlock = lockHome(home);
      if (address && !isLoopback(address)) this.gameToken = ensureToken(home, "game_token");
      this.services = new Services(config, store);
    } catch (error) {
      this.#unlock?.();
      this.#listening.close();
      throw error;
    }
    const { commands, games } = this.services.core;
    commands.replace("faces", faces.flatMap((face) => face.commands?.(this) ?? []));
    this.longPoll = new LongPoll(games);
  }

  /** Aborts when the host shuts down, to end whatever holds a request open. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  connect(claim: Claim): Connection {
    // The player may have added its agent a moment ago, sooner than the watcher can tell.
    this.services.reloadConfig();
    return new LocalConnection(this.services, claim);
  }

  close(): Promise<void> {
    return this.#closed ??= this.#shutDown();
  }

  async #shutDown(): Promise<void> {
    await this.services.close();
    await this.longPoll.close();
    this.#closing.abort();
    this.#unlock?.();
    await within(200, this.#listening.close());
  }
}
