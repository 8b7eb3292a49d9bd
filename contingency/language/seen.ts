/** The items, entities and events that each game has shown so far, for spotting typos. */
import type { Caller } from "../../core/access/caller.ts";
import { seesGameWords, visibleState } from "../../core/access/fog.ts";
import type { Happening } from "../../core/games/events.ts";
import type { Game } from "../../core/games/game.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import { namesOf } from "./lists.ts";

const MAX_NAMES = 2000;
const MAX_NAME_LENGTH = 100;

export class Seen {
  static #ofGame = new WeakMap<Game, Seen>();

  readonly items: Set<string> = new Set();
  readonly entities: Set<string> = new Set();
  /** An interrupt is "interrupt:REASON", as in a mod's hello. */
  readonly events: Set<string> = new Set();

  static in(game: Game): Seen {
    if (!Seen.#ofGame.has(game)) Seen.#ofGame.set(game, new Seen());
    return Seen.#ofGame.get(game)!;
  }

  /** Under fog of war that is only what the caller can see now. */
  static by(caller: Caller, game?: Game): Seen {
    const seen = game && seesGameWords(caller) ? Seen.in(game) : new Seen();
    seen.addState(visibleState(caller, game?.state ?? {}));
    return seen;
  }

  addState({ inventory, entities }: Fields): void {
    for (const stack of membersOf(inventory)) for (const it of namesOf(stack)) add(this.items, it);
    for (const entity of membersOf(entities)) {
      for (const name of namesOf(entity)) add(this.entities, name);
      add(this.items, entity.item);
    }
  }

  addEvent({ type, data }: Happening): void {
    add(this.events, type);
    if (type === "interrupt" && data.reason) add(this.events, `interrupt:${data.reason}`);
  }
}

function membersOf(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isFields) : [];
}

function add(names: Set<string>, name: unknown): void {
  const fits = typeof name === "string" && name.length <= MAX_NAME_LENGTH;
  if (fits && names.size < MAX_NAMES) names.add(name);
}
