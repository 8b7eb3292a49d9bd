import type { Agents } from "../commands/agents/agents.ts";
import type { Memory } from "../commands/memory/memory.ts";
import { recollect } from "../commands/memory/recollection.ts";
import type { Rules } from "../contingency/mod.ts";
import type { Rights } from "../core/access/caller.ts";
import type { Core } from "../core/core.ts";
import type { Event } from "../core/games/events.ts";
import { TagalongError } from "../lib/errors.ts";
import { Body } from "./body.ts";
import { Conversation, type KeptLine } from "./conversation.ts";
import { hear, saysStop } from "./hearing.ts";
import { Inbox } from "./inbox.ts";
import type { Model } from "./models/model.ts";
import type { Persona } from "./persona.ts";
import { abilities } from "./prompt/abilities.ts";
import { fit } from "./prompt/compact.ts";
import { compose, type Situation } from "./prompt/question.ts";
import { readReply, type Reply } from "./reply.ts";
import { MIND } from "./settings.ts";
import type { Spending } from "./spending.ts";
import { Work } from "./work.ts";

/** After a longer absence, nobody is waiting for what was asked before it. */
const STALE_MS = 5 * 60_000;

const REMINDER = "Your goal is open and nothing is running. Do its next step, or end it.";

const isOwners = ({ kind }: KeptLine): boolean => kind === "owner";

export interface Surroundings {
  core: Core;
  agents: Agents;
  memory: Memory;
  persona: Persona;
  spending: Spending;
  rules: Rules;
  rights(): Rights;
}

/** The mind in one world: what it hears there, and what it does with the model's answers. */
export class Companion {
  readonly body: Body;
  readonly conversation: Conversation;
  readonly inbox: Inbox;
  readonly work: Work;
  /** Aborts the turn and the waits under way. */
  #life = new AbortController();

  constructor(private around: Surroundings, world: string, wake: () => void) {
    const { core, memory, rights } = around;
    this.body = new Body(core, world, rights);
    this.conversation = new Conversation(core.store, world);
    this.inbox = new Inbox(core, this.body, this.conversation, wake);
    this.work = new Work(core, memory, this.body, this.conversation);
  }

  /** Takes up what was under way when the game or the last host went away. */
  arrive(): void {
    const { conversation } = this;
    this.#keepToFog();
    const { lines, job, goal } = conversation;
    const isFresh = (line?: KeptLine): boolean => Date.now() - (line?.time ?? 0) < STALE_MS;
    conversation.mark(lines.filter((it) => it.unanswered && !isFresh(it)), { unanswered: false });
    if (job) conversation.update({ job: undefined });
    if (this.body.stopped) return this.work.pauseGoal();
    if (goal && !goal.paused || job && isFresh(lines.at(-1))) {
      const cut = job ? ` This was cut short, and may be partly done: ${job}.` : "";
      this.#remind("back_after_a_restart", `You are back after a restart.${cut} Carry on.`);
    }
  }

  hear(event: Event): void {
    const heard = hear(event);
    if (!heard) return;
    const line = this.conversation.add(heard.kind, heard.text, { event: heard.event });
    const failed = this.inbox.takeBack(event);
    if (failed) this.#raise([failed]);
    if (!heard.wakes) return;
    if (line.kind !== "event") this.work.guard.reset();
    if (line.kind === "owner" && saysStop(line.text)) this.work.halt("the player said stop");
    this.#raise([line], line.kind === "owner" ? event : undefined);
  }

  /** The player's Stop. */
  stop(): void {
    this.work.halt("the player pressed Stop");
    this.#answered(this.conversation.lines.filter((it) => it.unanswered));
    this.leave();
  }

  /** The game has gone, or the host is going. What is unanswered stays so. */
  leave(): void {
    this.#life.abort();
    this.#life = new AbortController();
    this.work.close("the mind has left this game");
  }

  /** One call to the model. The work that it begins goes on afterwards. Returns why it failed. */
  async takeTurn(model: Model): Promise<string | undefined> {
    const { signal } = this.#life;
    let asked = this.inbox.due;
    try {
      const reason = this.work.giveUpIfStuck();
      if (reason) return void await this.#excuse(asked, reason);
      const composed = compose(await this.#situation(signal));
      asked = composed.asked;
      const answer = await model.ask(composed.question, signal);
      signal.throwIfAborted();
      await this.#act(readReply(answer, { mustAnswer: asked.some(isOwners) }), asked, signal);
    } catch (thrown) {
      if (signal.aborted) return;
      const { code, message } = TagalongError.from(thrown);
      if (code === "limit" && !this.around.spending.shouldTell()) this.#answered(asked);
      else await this.#excuse(asked, message);
      return code === "limit" ? undefined : message;
    }
  }

  async #situation(signal: AbortSignal): Promise<Situation> {
    const { core, memory, persona } = this.around;
    const state = await this.body.state(signal);
    const { caller, game, circumstances } = this.body;
    this.#keepToFog();
    return {
      state,
      persona: persona.text,
      abilities: abilities(core, caller, game),
      recollect: (about, bytes) => game ? recollect(memory.of(game), caller, { about, bytes }) : "",
      goal: this.conversation.goal,
      now: [
        `Running: ${this.work.description ?? "nothing"}`,
        ...circumstances,
        ...this.#ownRules(),
      ],
      lines: this.inbox.lines,
    };
  }

  /** The log forgets them, and they go on acting. */
  #ownRules(): string[] {
    const { game } = this.body;
    const rules = this.around.rules.stored.of(MIND).filter((it) => game && it.isFor(game))
      .map(({ name, condition, action }) => `${name} (${condition.text}: ${action})`);
    return rules.length ? [fit(`Your rules: ${rules.join(", ")}`, 300)] : [];
  }

  async #act(reply: Reply, asked: KeptLine[], signal: AbortSignal): Promise<void> {
    const { speech, tasks, mistake } = reply;
    const { conversation, work } = this;
    work.guard.countCall({ isMistake: mistake !== undefined });
    // The lines stay unanswered, so they are asked again.
    if (mistake) return void conversation.add("problem", `The reply was not used: ${mistake}.`);
    this.#answered(asked);
    if (speech) {
      conversation.add("said", speech);
      await this.body.say(speech);
    }
    signal.throwIfAborted();
    const rest = (): void => {
      const isWaiting = /[?？]/.test(speech) || asked.some(({ text }) => text === REMINDER);
      const { goal } = conversation;
      if (!goal || goal.paused || work.busy || isWaiting || this.inbox.due.length) return;
      this.#remind("goal_not_yet_reached", REMINDER);
    };
    if (!tasks.length) return rest();
    // This reply was written before the player said stop.
    if (this.inbox.due.some((line) => isOwners(line) && saysStop(line.text))) return;
    const owesAWord = !speech &&
      (asked.some(isOwners) || tasks.some(({ name }) => name === "goal"));
    work.run(tasks).then((ending) => {
      if (ending) ending.isNews || owesAWord ? this.#raise(ending.lines) : rest();
    });
  }

  /** Answers in our own words, where the model cannot. */
  async #excuse(asked: KeptLine[], reason: string): Promise<void> {
    this.#answered(asked);
    this.conversation.add("problem", reason);
    await this.body.say(reason);
  }

  #remind(type: string, text: string): void {
    this.#raise([this.conversation.add("event", text, { event: { type, data: {} } })]);
  }

  #raise(lines: KeptLine[], event?: Event): void {
    this.inbox.raise(lines, this.#life.signal, event);
  }

  #answered(lines: KeptLine[]): void {
    this.conversation.mark(lines, { unanswered: false });
  }

  #keepToFog(): void {
    this.conversation.keepTo(JSON.stringify(this.body.caller.rights.state) ?? "");
  }
}
