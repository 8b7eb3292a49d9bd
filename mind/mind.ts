import { canSee } from "../core/access/fog.ts";
import type { Event } from "../core/games/events.ts";
import type { Game } from "../core/games/game.ts";
import { Caller } from "../core/access/caller.ts";
import { NOWHERE } from "./body.ts";
import { Companion, type Surroundings } from "./companion.ts";
import { isSameMessage } from "./hearing.ts";
import type { Model } from "./models/model.ts";
import { agentsPlaying } from "./others.ts";
import { MIND } from "./settings.ts";
import type { MindStatus } from "./wire.ts";

/** Hands each event to the companion of its world, and gives the companions turns, one at a time. */
export class Mind {
  /** Why the last call to the model failed. */
  failure?: string;
  #around: Surroundings;
  #companions = new Map<string, Companion>();
  #met = new WeakSet<Game>();
  /** Where the player last spoke in a game. */
  #lastSpokenTo?: Companion;
  #lastMessage?: Event;
  #thinking = false;
  #nextTurn?: ReturnType<typeof setTimeout>;
  #removers: (() => void)[];

  /** It also hears the events after `cursor`, which came while it was loading. */
  constructor(around: Surroundings, public model: Model, cursor: number) {
    const { games } = around.core;
    this.#around = around;
    this.#removers = [
      games.changed.add((game) => this.#gameChanged(game)),
      games.events.added.add((event) => this.#hear(event)),
    ];
    for (const game of games.all) this.#gameChanged(game);
    for (const event of games.events.after(cursor)) this.#hear(event);
  }

  get problems(): string[] {
    const unsaved = this.#companions.values().map(({ conversation }) => conversation.problem);
    return [this.failure, ...unsaved].filter((it) => it !== undefined);
  }

  get status(): Pick<MindStatus, "activity" | "job" | "goal"> {
    const { body, work, conversation } = this.companionIn(undefined);
    const activities: [MindStatus["activity"], unknown][] = [
      ["thinking", this.#thinking],
      ["stopped", body.stopped],
      ["working", work.description],
      ["limited", this.model.limit],
      ["quiet", agentsPlaying(this.#around.core, body.game).length],
    ];
    const [activity] = activities.find(([, holds]) => holds) ?? ["idle"];
    return { activity, job: work.deed, goal: conversation.goal?.text };
  }

  /** With no game named: the only one, or else the one where the player last spoke. */
  companionIn(game: Game | undefined): Companion {
    game ??= this.#around.core.games.peek(this.#caller) ?? this.#lastSpokenTo?.body.game;
    const world = game?.identity ?? NOWHERE;
    return this.#companions.getOrInsertComputed(world, () => {
      const companion = new Companion(this.#around, world, () => this.#wake());
      if (!game) companion.arrive();
      return companion;
    });
  }

  close(): void {
    for (const remove of this.#removers) remove();
    clearTimeout(this.#nextTurn);
    for (const companion of this.#companions.values()) {
      companion.leave();
      companion.conversation.close();
    }
    this.#companions.clear();
  }

  get #caller(): Caller {
    return Caller.agent(MIND, this.#around.rights());
  }

  #gameChanged(game: Game): void {
    if (game.status === "gone") return this.#companions.get(game.identity)?.leave();
    if (!this.#met.has(game) && this.#caller.seesGame(game.name)) {
      this.#met.add(game);
      this.companionIn(game).arrive();
    }
    // Lines may be waiting for its first reading.
    if (this.#companions.get(game.identity)?.inbox.due.length) this.#wake();
  }

  #hear(event: Event): void {
    const { games } = this.#around.core;
    const game = event.game === undefined ? undefined : games.get(event.game);
    if (event.game !== undefined && !game || !this.#concerns(event)) return;
    if (event.type === "stopped" && !event.fromGame) {
      for (const it of this.#companions.values()) if (it.body.stopped) it.stop();
    }
    const companion = this.companionIn(game);
    if (event.type === "chat" && event.data.owner !== false) this.#lastSpokenTo = companion;
    companion.hear(event);
  }

  #concerns(event: Event): boolean {
    if (event.type !== "message" || event.fromGame) return canSee(this.#caller, event);
    const last = this.#lastMessage;
    const isCopy = last?.seq === event.seq - 1 && last.to !== event.to &&
      isSameMessage(last, event);
    this.#lastMessage = event;
    if (isCopy || event.data.from === MIND) return false;
    // The mind is on no list of recipients, unless the config gives it a role.
    const sent = this.#around.agents.inbox(event.to!).after(0)
      .findLast(({ content }) => content === event.data.content);
    return event.to === MIND || sent?.to === "*";
  }

  /** Not at once, so that what arrives together is answered together. */
  #wake(): void {
    if (this.#thinking || this.#nextTurn !== undefined || !this.#longestWaiting()) return;
    this.#nextTurn = setTimeout(async () => {
      this.#nextTurn = undefined;
      const companion = this.#longestWaiting();
      if (!companion) return;
      this.#thinking = true;
      try {
        this.failure = await companion.takeTurn(this.model);
      } finally {
        this.#thinking = false;
      }
      this.#wake();
    });
  }

  #longestWaiting(): Companion | undefined {
    return [...this.#companions.values()].filter(({ inbox }) => inbox.due.length)
      .sort((a, b) => a.inbox.due[0].time - b.inbox.due[0].time)[0];
  }
}
