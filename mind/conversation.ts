import { z } from "zod";
import { hash } from "../lib/hash.ts";
import type { Store } from "../lib/store.ts";
import { StoredFile } from "../lib/stored_file.ts";
import type { Line } from "./wire.ts";

const KEPT_LINES = 100;
/** Of events, and likewise of strangers' chat, so that a flood cannot push out the conversation. */
const KEPT_BACKGROUND = 10;
/** Saving waits until the request has gone out. */
const SAVE_MS = 200;

const LINE = z.object({
  time: z.number(),
  kind: z.enum(["owner", "other", "rule", "said", "did", "event", "problem"]),
  text: z.string(),
  deed: z.object({
    name: z.string(),
    args: z.string(),
    ending: z.enum(["failed", "ended"]).optional(),
    note: z.string().optional(),
  }).optional(),
  event: z.object({ type: z.string(), data: z.record(z.string(), z.string()) }).optional(),
  /** Set until the model has been called about it. */
  unanswered: z.boolean().optional(),
});

const SHAPE = z.object({
  /** The state that the mind could see then. Under other fog of war, it starts afresh. */
  view: z.string().default(""),
  lines: z.array(LINE).default([]),
  goal: z.object({ text: z.string(), paused: z.boolean().optional() }).optional(),
  /** The work under way, for a host that takes over. */
  job: z.string().optional(),
});

export type KeptLine = z.output<typeof LINE>;
type Content = z.output<typeof SHAPE>;

export function isBackground({ kind }: Line): boolean {
  return kind === "event" || kind === "other";
}

/** What was said and done in one world, and the goal there. It outlives the host. */
export class Conversation {
  #file: StoredFile<Content>;
  #timer?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(store: Store, world: string) {
    const name = `mind/${hash("sha256", world).slice(0, 16)}`;
    this.#file = new StoredFile(store, name, { shape: SHAPE });
  }

  get lines(): readonly KeptLine[] {
    return this.#file.value.lines;
  }

  get goal(): Content["goal"] {
    return this.#file.value.goal;
  }

  get job(): string | undefined {
    return this.#file.value.job;
  }

  get problem(): string | undefined {
    return this.#file.problem;
  }

  add(kind: Line["kind"], text: string, facts: Pick<Line, "deed" | "event"> = {}): KeptLine {
    const line = { time: Date.now(), kind, text, ...facts };
    const alike = isBackground(line) ? this.lines.filter((it) => it.kind === kind) : [];
    const outdated = new Set([
      ...alike.filter((it) => it.text === text),
      ...alike.slice(0, 1 - KEPT_BACKGROUND),
      ...this.lines.slice(0, 1 - KEPT_LINES),
    ]);
    const lines = [...this.lines.filter((it) => it.unanswered || !outdated.has(it)), line];
    // A game may send events all the time, and they are not worth a write each.
    if (isBackground(line)) this.#file.value = { ...this.#file.value, lines };
    else this.update({ lines });
    return line;
  }

  mark(lines: readonly KeptLine[], { unanswered }: { unanswered: boolean }): void {
    for (const line of lines) line.unanswered = unanswered;
    if (lines.length) this.update({});
  }

  /** Drops what was learnt under another view of the state. */
  keepTo(view: string): void {
    if (view === this.#file.value.view) return;
    const lines = this.lines.filter(({ kind }) => kind === "owner");
    this.update({ view, lines, goal: undefined, job: undefined });
  }

  update(change: Partial<Content>): void {
    if (this.#closed) return;
    this.#file.value = { ...this.#file.value, ...change };
    this.#timer ??= setTimeout(() => this.#save(), SAVE_MS);
  }

  close(): void {
    if (this.#timer !== undefined) this.#save();
    this.#closed = true;
    this.#file.close();
  }

  #save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#file.keep(this.#file.value);
  }
}
