import { z } from "zod";
import type { Caller } from "../../core/access/caller.ts";
import { seesGameWords } from "../../core/access/fog.ts";
import type { Position } from "../../core/api.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { hash } from "../../lib/hash.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";

/** Notes, and likewise places, that one world keeps for everyone, or for one agent in fog. */
const MAX_ENTRIES = 500;
const KEPT_HISTORY = 30;

export const NOTE_TEXT = z.string().trim().min(1).max(500);
export const PLACE_NAME = z.string().trim().min(1).max(60);

const ENTRY = {
  time: z.number(),
  by: z.string(),
  /** Set when an agent in fog of war wrote it. No other agent reads it. */
  privateTo: z.string().optional(),
};
const NOTE = z.object({ id: z.int(), text: z.string(), ...ENTRY });
const POSITION = z.object({ x: z.number(), y: z.number(), z: z.number().optional() });
const PLACE = z.object({ name: z.string(), position: POSITION, ...ENTRY });
const PAST = z.object({ time: z.number(), text: z.string() });
const SHAPE = z.object({
  /** For whoever opens the file, since its name is a digest. */
  world: z.string().optional(),
  lastId: z.int().default(0),
  notes: z.array(NOTE).default([]),
  places: z.array(PLACE).default([]),
  history: z.array(PAST).default([]),
});

export type Note = z.output<typeof NOTE>;
export type Place = z.output<typeof PLACE>;
export type Past = z.output<typeof PAST>;
type Entry = Pick<Note, keyof typeof ENTRY>;
type Content = z.output<typeof SHAPE>;

/** What is remembered of one world. An agent in fog of war sees only what it wrote itself. */
export class Notebook {
  readonly file: StoredFile<Content>;

  constructor(store: Store, readonly world: string) {
    const name = `memory/${hash("sha256", world).slice(0, 16)}`;
    this.file = new StoredFile(store, name, { shape: SHAPE });
  }

  notes(caller: Caller): Note[] {
    return this.file.value.notes.filter((note) => isVisible(caller, note));
  }

  places(caller: Caller): Place[] {
    return this.file.value.places.filter((place) => isVisible(caller, place));
  }

  history(caller: Caller): Past[] {
    return seesGameWords(caller) ? this.file.value.history : [];
  }

  /** Adds a note, unless the caller can already read the same one. */
  remember(caller: Caller, text: string): Note {
    const known = this.notes(caller).find((note) => isSame(note.text, text));
    if (known) return known;
    const { notes, lastId } = this.file.value;
    const note = { id: lastId + 1, text, ...signature(caller) };
    this.#write({ lastId: note.id, notes: withEntry(notes, note) });
    return note;
  }

  /** Changes a note's text or, given none, deletes the note. */
  edit(caller: Caller, id: number, text?: string): void {
    if (!this.notes(caller).some((note) => note.id === id)) {
      throw new TagalongError("bad_arguments", `No note has the id ${id}. recall shows them.`);
    }
    const edited = (note: Note): Note[] => text === undefined ? [] : [{ ...note, text }];
    this.#write({ notes: this.file.value.notes.flatMap((it) => it.id === id ? edited(it) : it) });
  }

  /** Names a position. A place that had the name moves there. */
  mark(caller: Caller, name: string, position: Position): void {
    const place = { name, position: POSITION.parse(position), ...signature(caller) };
    const others = this.file.value.places
      .filter((it) => !isSame(it.name, name) || it.privateTo !== place.privateTo);
    this.#write({ places: withEntry(others, place) });
  }

  findPlace(caller: Caller, name: string): Place {
    const places = this.places(caller);
    const place = places.findLast((it) => isSame(it.name, name));
    if (place) return place;
    const names = places.map((it) => it.name);
    const hint = didYouMean(name, names) || ` Marked so far: ${quote(names, 300)}.`;
    throw new TagalongError("bad_arguments", `No place is named ${quote(name)}.${hint}`);
  }

  forgetPlace(caller: Caller, name: string): void {
    const place = this.findPlace(caller, name);
    this.#write({ places: this.file.value.places.filter((it) => it !== place) });
  }

  /** Adds a line to the summary of earlier play. */
  addHistory(text: string): void {
    const history = [...this.file.value.history, { time: Date.now(), text }].slice(-KEPT_HISTORY);
    this.file.keep({ ...this.file.value, world: this.world, history });
  }

  #write(change: Partial<Content>): void {
    this.file.write({ ...this.file.value, world: this.world, ...change });
  }
}

function signature(caller: Caller): Entry {
  const privateTo = seesGameWords(caller) ? undefined : caller.agent;
  return { time: Date.now(), by: caller.agent ?? "player", privateTo };
}

function isVisible(caller: Caller, { privateTo }: Entry): boolean {
  if (privateTo === undefined) return seesGameWords(caller);
  return caller.agent === undefined || caller.agent === privateTo;
}

function isSame(a: string, b: string): boolean {
  return a.normalize().toLowerCase() === b.normalize().toLowerCase();
}

function withEntry<T extends Entry>(entries: T[], entry: T): T[] {
  if (entries.filter((it) => it.privateTo === entry.privateTo).length < MAX_ENTRIES) {
    return [...entries, entry];
  }
  const advice = "Remove some with forget.";
  throw new TagalongError("limit", `This world's memory holds ${MAX_ENTRIES} of these. ${advice}`);
}
