import type { Game } from "../../core/games/game.ts";
import { worldIdentity } from "../../core/games/identities.ts";
import type { Games } from "../../core/games/games.ts";
import { readPath } from "../../lib/json.ts";
import type { CasualtiesUnknown } from "./casualties/mod.ts";
import { type Dialect, eachLine, toLine } from "./envelope.ts";
import { NativeSession } from "./native/session.ts";

const MAX_SESSIONS = 64;
const MAX_POLL_SECONDS = 25;

/** `GET /poll` and `POST /message`: native mods name a `game`, Casualties Unknown does not. */
export class LongPoll {
  #games: Games;
  /** Loaded at that mod's first request, to keep it out of start-up. */
  #casualties?: Promise<CasualtiesUnknown>;
  #sessions = new Map<string, NativeSession>();
  #closed = false;

  constructor(games: Games) {
    this.#games = games;
  }

  async poll(query: URLSearchParams, signal: AbortSignal): Promise<Response> {
    const dialect = query.has("game") ? this.#session(query) : await this.#publicMod();
    if (dialect instanceof Response) return dialect;
    const asked = Number.parseFloat(query.get("timeout") ?? "");
    const seconds = Math.min(asked >= 0 ? asked : Infinity, MAX_POLL_SECONDS);
    // Never 204: Mono closes its connection after one.
    return new Response(await dialect.poll(seconds, signal));
  }

  async message(query: URLSearchParams, body: string): Promise<Response> {
    const dialect = query.has("game") ? this.#session(query) : await this.#publicMod();
    if (dialect instanceof Response) return dialect;
    if (dialect instanceof NativeSession && !dialect.game) await this.#makeWayFor(dialect, body);
    const skipped = dialect.receive(body);
    return Response.json(skipped.length ? { ok: true, skipped } : { ok: true });
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const session of this.#sessions.values()) session.end("the bridge shut down");
    await (await this.#casualties)?.close();
  }

  #publicMod(): Promise<Dialect> {
    return this.#casualties ??= import("./casualties/mod.ts")
      .then(({ CasualtiesUnknown }) => new CasualtiesUnknown(this.#games));
  }

  #session(query: URLSearchParams): Dialect | Response {
    const id = query.get("game")!;
    const session = this.#sessions.get(id) ?? this.#admit(id);
    if (!session) {
      return Response.json({ error: `${MAX_SESSIONS} games are connected` }, { status: 503 });
    }
    const { epoch, outbox } = session;
    if (query.get("epoch") !== epoch) {
      return new Response(toLine({ type: "epoch", data: { epoch } }));
    }
    outbox.acknowledge(Number(query.get("ack")) || 0);
    return session;
  }

  /** A game that has crashed or reloaded gives its name and identity to the run that follows it. */
  async #makeWayFor(newcomer: NativeSession, body: string): Promise<void> {
    let hello: unknown;
    eachLine(body, ({ type, data }) => hello ??= type === "hello" ? data : undefined);
    const [name, world] = [readPath(hello, ["name"]), readPath(hello, ["world"]) ?? undefined];
    const { identities } = this.#games;
    const own = identities.ofRun(newcomer.run);
    await Promise.all([...this.#sessions.values()].map(async (other) => {
      const { game } = other;
      if (!game || game.baseName !== name) return;
      const mayBeItsFormerRun = own === undefined && game.world === world;
      if (other.seemsDead || (mayBeItsFormerRun && !await other.answers())) {
        other.end("the game restarted");
      } else if (game.identity === own) {
        other.end("it was taken for a game that is still running");
        identities.forget(other.run);
      }
    }));
  }

  /** A reload can connect while its old run is still heard. It says hello again, as that world. */
  #handOn({ baseName, world, identity }: Game): void {
    if (this.#closed || identity !== worldIdentity(baseName, world)) return;
    const heir = this.#sessions.values()
      .find(({ game }) => game?.baseName === baseName && game.world === world);
    if (!heir) return;
    heir.end("it takes the place of its former run");
    this.#games.identities.forget(heir.run);
  }

  #admit(id: string): NativeSession | undefined {
    if (this.#sessions.size >= MAX_SESSIONS) return;
    const session = new NativeSession(this.#games, id, (game) => {
      this.#sessions.delete(id);
      if (game) this.#handOn(game);
    });
    this.#sessions.set(id, session);
    return session;
  }
}
