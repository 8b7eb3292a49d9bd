import { delay, onAbort, within } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import { Listeners } from "../../../lib/listeners.ts";
import { failed, type Reply } from "../../../core/calls/reply.ts";
import { keepLoopbackOffProxies, type Place } from "../../home/place.ts";
import { type Face, Host } from "../host.ts";
import type { Claim } from "../../home/agents.ts";
import { attach } from "./attach.ts";
import type { Connection, RequestOptions, Tool } from "./connection.ts";

/** How long a port may be neither free nor a Tagalong's, as it is while a host shuts down. */
const SETTLE_MS = 1000;
const RETRY_MS = 1000;
/** A shorter wait for a game needs no explaining. */
const NOTICED_MS = 150;

export interface SharedOptions {
  faces: Face[];
  /** Should this process become the host, calls wait a little for games to find it. */
  expectGames?: boolean;
  /** Called whenever this process becomes the host. */
  onHosting?(host: Host): void;
}

/** A connection that hosts if the port is free, attaches if not, and outlives any one host. */
export class SharedConnection implements Connection {
  readonly toolsChanged: Listeners = new Listeners();
  /** Set while this process is the host. */
  host?: Host;
  #place: Place;
  #claim: Claim;
  #options: SharedOptions;
  #current?: Promise<Connection>;
  #closed = false;
  #hasWarned = false;

  private constructor(place: Place, claim: Claim, options: SharedOptions) {
    this.#place = place;
    this.#claim = claim;
    this.#options = options;
  }

  static async open(
    place: Place,
    claim: Claim,
    options: SharedOptions,
  ): Promise<SharedConnection> {
    keepLoopbackOffProxies();
    const shared = new SharedConnection(place, claim, options);
    await shared.#connection();
    return shared;
  }

  get port(): number {
    return this.host?.port ?? this.#place.port;
  }

  introduce(title: string): void {
    const { client } = this.#claim;
    if (!client || client.title === title) return;
    this.#claim = { ...this.#claim, client: { ...client, title } };
    this.#current?.then((connection) => connection.introduce(title), () => {});
  }

  async tools(): Promise<Tool[]> {
    const list = async (): Promise<Tool[]> => (await this.#connection()).tools();
    // Listing changes nothing, so it can be asked again of the next host.
    return await list().catch(list);
  }

  call(name: string, args?: unknown, options?: RequestOptions): Promise<Reply> {
    const reply = this.#connection().then((it) => it.call(name, args, options), failed);
    if (!this.#claim.isBrief) return reply;
    // After Ctrl+C, a change that its game cannot cancel is still waited for.
    return reply.finally(onAbort(options?.signal, () => this.#awaitGame(reply)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#current?.then((connection) => connection.close(), () => {});
    await this.host?.close();
  }

  /** After `close`: resolves when the process can end without harm to a game. */
  async finished(): Promise<void> {
    await this.#awaitGame(this.host?.services.finished());
  }

  /** Tells the user why the process lingers, if it holds the game's connection. */
  async #awaitGame(answer: Promise<unknown> | undefined): Promise<void> {
    if (!this.host || !answer) return;
    if (!await within(NOTICED_MS, answer.then(() => true)) && !this.#hasWarned) {
      this.#hasWarned = true;
      console.error("Waiting for the game to answer. Leaving now (Ctrl+C) may crash the game.");
    }
    await answer;
  }

  /** After a failed takeover, a call tries again at once. */
  #connection(): Promise<Connection> {
    return this.#current ??= this.#hostOrAttach().then((connection) => {
      connection.toolsChanged.add(() => this.toolsChanged.tell());
      return connection;
    }, (error) => {
      this.#current = undefined;
      throw error;
    });
  }

  async #hostOrAttach(): Promise<Connection> {
    const deadline = performance.now() + SETTLE_MS;
    while (true) {
      try {
        return await this.#becomeHost();
      } catch (error) {
        // Whatever the error: a damaged file must not keep `stop` from a running host.
        const remote = await attach(this.#place, this.#claim);
        remote?.closed.then(() => this.#takeOver(remote.chosen));
        if (remote) return remote;
        const mayClear = TagalongError.from(error).code === "port_in_use";
        if (!mayClear || performance.now() > deadline) throw error;
        await delay(50);
      }
    }
  }

  async #becomeHost(): Promise<Connection> {
    const host = new Host(this.#place, this.#options.faces);
    try {
      const connection = host.connect(this.#claim);
      host.services.core.games.expectsAny = this.#options.expectGames ?? false;
      this.#options.onHosting?.(host);
      this.host = host;
      return connection;
    } catch (error) {
      await host.close();
      throw error;
    }
  }

  #takeOver(chosen: Claim["chosen"]): void {
    if (this.#closed) return;
    this.#claim = { ...this.#claim, chosen };
    this.#options = { ...this.#options, expectGames: true };
    this.#current = undefined;
    this.#connection().catch(async (error) => {
      console.error(TagalongError.from(error).message);
      // Rules must come back once the cause is put right, even if no one calls.
      do await delay(RETRY_MS); while (!this.#closed && !await this.#connection().catch(() => {}));
    });
  }
}
