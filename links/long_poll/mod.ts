import type { Games } from "../../core/games/games.ts";
import { CasualtiesUnknown } from "./casualties/mod.ts";
import { type Dialect, toLine } from "./envelope.ts";
import { NativeSession } from "./native/session.ts";

const MAX_SESSIONS = 64;
const MAX_POLL_SECONDS = 25;

/** `GET /poll` and `POST /message`: native mods name a `game`, Casualties Unknown does not. */
export class LongPoll {
  #games: Games;
  #casualties: CasualtiesUnknown;
  #sessions = new Map<string, NativeSession>();

  constructor(games: Games) {
    this.#games = games;
    this.#casualties = new CasualtiesUnknown(games);
  }

  async poll(query: URLSearchParams, signal: AbortSignal): Promise<Response> {
    const dialect = this.#dialect(query);
    if (dialect instanceof Response) return dialect;
    const asked = Number.parseFloat(query.get("timeout") ?? "");
    const seconds = Math.min(asked >= 0 ? asked : Infinity, MAX_POLL_SECONDS);
    // Never 204: Mono closes its connection after one.
    return new Response(await dialect.poll(seconds, signal));
  }

  message(query: URLSearchParams, body: string): Response {
    const dialect = this.#dialect(query);
    if (dialect instanceof Response) return dialect;
    const skipped = dialect.receive(body);
    return Response.json(skipped.length ? { ok: true, skipped } : { ok: true });
  }

  async close(): Promise<void> {
    for (const session of this.#sessions.values()) session.end("the bridge shut down");
    await this.#casualties.close();
  }

  #dialect(query: URLSearchParams): Dialect | Response {
    const id = query.get("game");
    if (id === null) return this.#casualties;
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

  #admit(id: string): NativeSession | undefined {
    if (this.#sessions.size >= MAX_SESSIONS) return;
    const session = new NativeSession(this.#games, {
      // A game that crashed and was started again takes back its name at once.
      naming: (name) => {
        for (const old of this.#sessions.values()) {
          if (old.game?.name === name && old.seemsDead) old.end("the game restarted");
        }
      },
      ended: () => this.#sessions.delete(id),
    });
    this.#sessions.set(id, session);
    return session;
  }
}
