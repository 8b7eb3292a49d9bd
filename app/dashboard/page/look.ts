/** Keeps current what every view needs: the games, what has happened, the problems, the mind. */
import type { MindStatus } from "../../../mind/wire.ts";
import { call } from "./connection.ts";
import { model, redraw } from "./model.ts";
import { poll, refresh } from "./polling.ts";
import type { Cursors, Entry, GameSummary, Look, Problems, Scene } from "./wire.ts";

const HEALTH_MS = 120_000;
const LINES_KEPT = 200;
/** A line that repeats one of this many before it is counted, not added. */
const REPEAT_REACH = 8;

const START: Cursors = { events: 0, journal: 0, orders: [] };
let cursors = START;
let demoScene: Scene | undefined;

export function keepLooking(): void {
  const isPlaying = (): boolean => model.tab === "play" && model.look?.shown !== undefined;
  poll(look, { pause: () => document.hidden ? 1000 : isPlaying() ? 100 : 400, isLive: true });
  poll(readProblems, { pause: () => !document.hidden && 2000 });
  poll(readMind, { pause: () => !document.hidden && 1000 });
}

/** A new host numbers its feeds afresh, and the demo game ended with the old one. */
export function meetNewHost(): void {
  cursors = START;
  if (model.look?.demoRunning) call("dashboard.start_demo", { from: demoScene });
  refresh();
}

async function look(): Promise<void> {
  const asked = cursors;
  const { value } = await call<Look>("dashboard.look", { game: model.game, ...asked });
  if (!value) return;
  // Two looks may be under way at once, and each entry must count only once.
  if (asked === cursors) {
    cursors = value.cursors;
    value.entries.forEach(addEntry);
  }
  const isNews = JSON.stringify(value) !== JSON.stringify(model.look);
  model.look = value;
  if (value.shown?.isDemo) demoScene = value.shown.scene;
  const isPlotted = value.games.map(noteHealth).includes(true);
  if (!model.tab) location.replace(value.shown ? "#play" : "#start");
  if (isNews || isPlotted) redraw();
}

async function readProblems(): Promise<void> {
  model.problems = (await call<Problems>("get_problems")).value ?? model.problems;
  redraw();
}

async function readMind(): Promise<void> {
  model.mind = (await call<MindStatus>("mind.status")).value ?? model.mind;
  redraw();
}

function addEntry(entry: Entry): void {
  const { timeline, conversation } = model;
  if (entry.tone === "speech") {
    if (conversation.some(({ key }) => key === entry.key)) return;
    model.conversation = [...conversation, entry].slice(-LINES_KEPT);
  } else if (!timeline.some(({ key }) => key === entry.key)) {
    // Rules take turns, so only their lines are looked for further back.
    const recent = timeline.slice(entry.kind === "rule" ? -REPEAT_REACH : -1);
    const earlier = recent.find((it) => wordsOf(it) === wordsOf(entry));
    const line = { ...entry, times: (earlier?.times ?? 0) + 1 };
    model.timeline = [...timeline.filter((it) => it !== earlier), line].slice(-LINES_KEPT);
  }
}

/** A rule's parameters may differ each time that it fires. */
function wordsOf({ game, kind, who, what, detail }: Entry): string {
  return [game, who, what, kind === "rule" ? "" : detail].join("\n");
}

/** Keeps each change, and one reading a second without. Returns whether it kept this one. */
function noteHealth({ name, health, stale }: GameSummary): boolean {
  const time = Date.now();
  const readings = model.health.get(name) ?? [];
  const last = readings.at(-1);
  if (!health || stale || (last?.value === health.value && time - last.time < 1000)) return false;
  const recent = readings.filter((it) => time - it.time < HEALTH_MS);
  model.health.set(name, [...recent, { time, value: health.value }]);
  return true;
}
