import { markDelivered } from "../core/calls/news.ts";
import type { Core } from "../core/core.ts";
import type { Event } from "../core/games/events.ts";
import { clip } from "../lib/errors.ts";
import type { Body } from "./body.ts";
import type { Conversation, KeptLine } from "./conversation.ts";
import { isSameMessage } from "./hearing.ts";
import { agentAnswers, answeringRule } from "./others.ts";

/** Decides which lines of a conversation the model is called about. */
export class Inbox {
  /** Unanswered lines that a rule or an MCP agent may yet answer. */
  #offered = new Set<KeptLine>();
  #leftToRule?: { rule: unknown; line: KeptLine };

  constructor(
    private core: Core,
    private body: Body,
    private conversation: Conversation,
    private wake: () => void,
  ) {}

  /** The conversation as the model may see it now. */
  get lines(): KeptLine[] {
    return this.conversation.lines.filter((it) => !this.#offered.has(it));
  }

  /** The lines that call for a turn, oldest first. */
  get due(): KeptLine[] {
    return this.body.ready ? this.lines.filter(({ unanswered }) => unanswered) : [];
  }

  /** Asks for a turn, unless someone else answers. `event` is how others learn of the lines. */
  async raise(lines: KeptLine[], signal: AbortSignal, event?: Event): Promise<void> {
    const { core, body, conversation } = this;
    const [{ kind }] = lines;
    // During the player's Stop it only converses.
    if (body.stopped && kind !== "owner" && kind !== "did") return;
    conversation.mark(lines, { unanswered: true });
    for (const line of lines) this.#offered.add(line);
    try {
      const rule = event?.type === "chat" && await answeringRule(core, event, signal);
      if (rule) this.#leftToRule = { rule, line: lines[0] };
      if (rule || await agentAnswers(core, { game: body.game, seq: event?.seq, signal })) {
        conversation.mark(lines, { unanswered: false });
      } else if (event) this.#tellAgents(event, lines[0]);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      for (const line of lines) this.#offered.delete(line);
      this.wake();
    }
  }

  /** The line that a rule was answering, if this event says that it could not. */
  takeBack({ type, data }: Event): KeptLine | undefined {
    const { rule, line } = this.#leftToRule ?? {};
    if (type !== "rule_failed" || data.rule !== rule) return undefined;
    this.#leftToRule = undefined;
    return line;
  }

  /** An agent that connects, or comes back from a pause, would answer the line a second time. */
  #tellAgents(event: Event, { text }: KeptLine): void {
    const { callers, games } = this.core;
    games.events.after(event.seq - 1).filter((it) => isSameMessage(it, event)).forEach(
      markDelivered,
    );
    const agents = [...callers].filter((it) => it.client).map((it) => it.agent);
    const data = { meaning: "The built-in mind answers this, so do not.", line: clip(text, 80) };
    for (const to of new Set(agents)) {
      games.events.add({ type: "mind_answers", game: this.body.game?.name, to, data });
    }
  }
}
