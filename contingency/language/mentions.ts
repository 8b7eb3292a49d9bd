/** Checks the items, entities and events that a rule names in quotes. */
import { distance } from "fastest-levenshtein";
import type { Caller } from "../../core/access/caller.ts";
import { SHARED_EVENTS } from "../../core/companion.ts";
import type { Game } from "../../core/games/game.ts";
import { didYouMean, quote } from "../../lib/errors.ts";
import { fold, spellingsOf } from "./lists.ts";
import { Seen } from "./seen.ts";

export interface Mention {
  kind: "item" | "entity" | "item or entity" | "event";
  name: string;
}

export interface Doubt {
  cause: string;
  advice: string;
  /** Set where the game has declared what it has, so that the rule can be refused. */
  certain?: boolean;
}

/** The events that Tagalong itself sends, in any game. */
export const OWN_EVENTS: string[] = `ask_mind attention body_switched game_connected game_frozen
  game_left game_resumed message mind_answers order_ended order_interrupted player_took_over resumed
  rule_damped rule_failed rule_fired rules_changed stopped turn`.split(/\s+/);

const INTERRUPT = "interrupt:";

/** The names that a game has declared, and those that one caller has seen in it. */
export class KnownNames {
  #game?: Game;
  #items: Set<string>;
  #entities: Set<string>;
  #events: Set<string>;

  constructor(caller: Caller, game?: Game) {
    const { items, entities, events } = Seen.by(caller, game);
    this.#game = game;
    this.#items = new Set([...game?.items ?? [], ...items].flatMap(spellingsOf));
    this.#entities = new Set([...entities].flatMap(spellingsOf));
    this.#events = new Set([...OWN_EVENTS, ...game?.events ?? [], ...events]);
    if (this.#reasons.length) this.#events.add("interrupt");
  }

  /** Why a name is surely wrong, if it is. */
  refusalOf(mention: Mention): Doubt | undefined {
    const declared = mention.kind === "event" ? this.#game?.events : this.#game?.items;
    const doubt = declared && mention.kind !== "entity" ? this.#doubtOn(mention) : undefined;
    return doubt?.certain ? doubt : undefined;
  }

  /** Why a name is probably wrong, if it is. */
  warningOn(mention: Mention): string | undefined {
    const doubt = this.#doubtOn(mention);
    return doubt && !doubt.certain ? `${doubt.cause}.${doubt.advice}` : undefined;
  }

  #doubtOn({ kind, name }: Mention): Doubt | undefined {
    if (kind === "event") return this.#doubtOnEvent(name);
    const typed = fold(name);
    const lists = [
      ...kind === "entity" ? [] : [this.#items],
      ...kind === "item" ? [] : [this.#entities],
    ];
    if (!typed || lists.some((names) => names.has(typed))) return undefined;
    const game = this.#game;
    const cause = `${game?.name} has no item ${quote(name)}`;
    if (kind === "item" && game?.items) {
      const none = game.items.length ? "" : " It has no items at all.";
      return { cause, advice: didYouMean(typed, this.#items) || none, certain: true };
    }
    // No game declares its creatures, so only a name one letter from an item is surely a typo.
    const item = kind === "item or entity" && game?.items && typed.length > 4 &&
      this.#items.values().find((it) => distance(it, typed) === 1);
    if (!item) return nearMiss(typed, lists.flatMap((names) => [...names]));
    const advice = `For creatures, give a range: count('${name}', 20).`;
    return { cause, advice: ` Did you mean ${quote(item)}? ${advice}`, certain: true };
  }

  get #reasons(): string[] {
    return [...this.#events].filter((it) => it.startsWith(INTERRUPT))
      .map((it) => it.slice(INTERRUPT.length));
  }

  #doubtOnEvent(name: string): Doubt | undefined {
    if (this.#events.has(name)) return undefined;
    const isReason = name.startsWith(INTERRUPT);
    const typed = isReason ? name.slice(INTERRUPT.length) : name;
    const known = isReason ? this.#reasons : [...this.#events].filter((it) => !it.includes(":"));
    const declared = this.#game?.events;
    // A bare "interrupt" in the list leaves its reasons open.
    if (!declared || (isReason && declared.includes("interrupt") && !known.length)) {
      return nearMiss(typed, isReason ? known : [...known, ...SHARED_EVENTS]);
    }
    const own = known.filter((it) => !OWN_EVENTS.includes(it)).slice(0, 30).join(", ");
    return {
      cause: `${this.#game!.name} never sends the ${isReason ? "interrupt" : "event"} ${
        quote(typed)
      }`,
      advice: didYouMean(typed, known) || ` It sends: ${own || "none"}.`,
      certain: true,
    };
  }
}

function nearMiss(typed: string, known: string[]): Doubt | undefined {
  if (known.includes(typed)) return undefined;
  const slack = typed.length < 4 ? 0 : typed.length < 7 ? 1 : 2;
  const letters = (word: string): string => [...word].sort().join("");
  const meant = known.find((name) => {
    const gap = distance(fold(typed), fold(name));
    // Two letters that changed places count as two.
    return gap <= slack || (gap === 2 && letters(name) === letters(typed));
  });
  if (meant === undefined) return undefined;
  const cause = `${quote(typed)} has not been seen in the game`;
  return { cause, advice: ` Did you mean ${quote(meant)}?` };
}
