import { z } from "zod";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Game } from "../../core/games/game.ts";
import { type Fields, isFields, nestsDeeperThan, readPath } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";
import { ECHO_CHANNEL } from "./rimworld.ts";
import type { Session } from "./session.ts";

const ITEM = z.object({
  attentionId: z.string(),
  state: z.string().catch("open"),
  blocking: z.boolean().catch(true),
  summary: z.string().catch(""),
  totalUrgentEntries: z.number().catch(1),
  sample: z.array(z.object({ level: z.string(), message: z.string() })).catch([]),
});

const LOG_CHANNELS = ["rimbridge.log", "system/log"];

/** What a mod says unasked: events, log lines and attention. */
export class Reports {
  #session: Session;
  #game?: Game;
  /** What arrived before the game was connected. */
  #early: [string, unknown][] = [];
  /** The item seen last, with the faults of it that are in the log already. */
  #item?: { id: string; logged: Set<string> };

  constructor(session: Session) {
    this.#session = session;
    session.onEvent = (channel, payload) => this.#take(channel, payload);
  }

  async subscribe(): Promise<void> {
    const channels = this.#session.offered("events").filter((channel) => channel !== ECHO_CHANNEL);
    if (channels.length) await this.#session.ask("events/subscribe", { channels });
    await this.refreshAttention(this.#session);
  }

  deliverTo(game: Game): void {
    this.#game = game;
    for (const event of this.#early.splice(0)) this.#take(...event);
  }

  /** Only ever opens attention: by now an event may have overtaken an answer of "none". */
  async refreshAttention(session: Session): Promise<void> {
    if (!this.#session.offered("methods").includes("attention/current")) return;
    const { attention } = await session.ask("attention/current");
    if (attention) this.#take("attention/updated", attention);
  }

  /** The mod also clears faults that joined the item since it opened, so those are reported. */
  async acknowledge(id: string, session: Session): Promise<void> {
    await this.refreshAttention(session);
    const open = this.#game!.attention;
    const reply = await session.ask("attention/ack", { attentionId: id });
    if (reply.currentAttention) this.#take("attention/updated", reply.currentAttention);
    if (reply.acknowledged === false && reply.currentAttention) {
      const now = quote(readPath(reply.currentAttention, ["attentionId"]));
      const advice = "Read it with get_log, then acknowledge that one.";
      throw new TagalongError("attention", `The open fault is now ${now}. ${advice}`);
    }
    if (open?.id === id && open.count > 1) {
      this.#game!.emit("faults_cleared", { count: open.count, latest: open.summary });
    }
  }

  #take(channel: string, payload: unknown): void {
    const game = this.#game;
    if (nestsDeeperThan(payload, LIMITS.nesting)) payload = "nested too deep to keep";
    const data = isFields(payload) ? payload : { value: payload };
    if (!game) this.#early.push([channel, payload]);
    else if (channel.startsWith("attention/")) this.#takeItem(game, channel, data);
    else if (LOG_CHANNELS.includes(channel)) logLine(game, data);
    else game.emit(channel, data);
  }

  #takeItem(game: Game, channel: string, data: Fields): void {
    const item = ITEM.safeParse(data).data;
    if (!item) return;
    const { attentionId: id, summary } = item;
    if (channel === "attention/cleared" || item.state === "cleared") {
      if (game.attention?.id === id) game.attention = undefined;
      return;
    }
    const isNew = this.#item?.id !== id;
    if (isNew) this.#item = { id, logged: new Set() };
    for (const { level, message } of item.sample) {
      if (!this.#item!.logged.has(message)) game.addLog(level, `Fault ${id}: ${message}`);
      this.#item!.logged.add(message);
    }
    if (item.blocking) {
      game.raiseAttention(summary, id);
      game.attention!.count = item.totalUrgentEntries;
    } else {
      game.attention = undefined;
      if (isNew) game.emit("advisory", { summary });
    }
  }
}

function logLine(game: Game, data: Fields): void {
  const entry = isFields(data.logEntry) ? data.logEntry : data;
  const text = entry.Message ?? entry.message ?? entry.value ?? entry;
  const repeats = Number(entry.RepeatCount) > 1 ? ` (${entry.RepeatCount} times)` : "";
  const level = String(entry.Level ?? entry.level ?? "info").toLowerCase();
  game.addLog(level, `${typeof text === "string" ? text : quote(text, 2000)}${repeats}`);
}
