/** Keeps the model current, asking only for what is on screen. */
import { call } from "./line.ts";
import { model, redraw, type Tab } from "./model.ts";
import type { Cursors, GameSummary, Look, Point, Scan, ShownGame } from "./wire.ts";

export const RULES_A_PAGE = 50;
const HEALTH_MS = 120_000;
const TIMELINE_LENGTH = 200;
/** A slow question waits this many times its own duration, so it cannot keep the host busy. */
const REST = 20;

const START: Cursors = { events: 0, journal: 0 };
let cursors = START;
let scanned = { game: "", centre: { x: 0, y: 0 } as Point, time: 0 };

const isOn = (...tabs: Tab[]): boolean => !document.hidden && tabs.includes(model.tab!);

/** Each source says how many milliseconds to leave between readings, or false for none now. */
const SOURCES = {
  look: poller(
    () => isOn("play") && model.look?.shown ? 100 : document.hidden ? 1000 : 400,
    look,
    0,
  ),
  terrain: poller(() => isOn("play") && 150, scan, 0),
  state: poller(() => isOn("play") && 1000, readState),
  rules: poller(() => isOn("rules") ? 400 : isOn("start") && 2000, async () => {
    await load("rules", "list_rules", { skip: model.rulesSkipped, limit: RULES_A_PAGE });
    if (!model.rules?.rules.length) model.rulesSkipped = 0;
  }),
  problems: poller(() => !document.hidden && 2000, () => load("problems", "get_problems")),
  clients: poller(() => isOn("start") && 5000, () => load("clients", "dashboard.plan_setup")),
  worlds: poller(() => isOn("start") && 5000, () => load("worlds", "dashboard.worlds")),
  home: poller(() => isOn("plugins") && 2000, () => load("home", "dashboard.home")),
};

/** Reads the named sources now, or all that are on screen. */
export async function refresh(...names: (keyof typeof SOURCES)[]): Promise<void> {
  await Promise.all(
    (names.length ? names.map((name) => SOURCES[name]) : Object.values(SOURCES)).map((it) => it()),
  );
}

/** A new host numbers its feeds afresh. */
export function restartFeed(): void {
  cursors = START;
  refresh();
}

/** Where the map looks: at whoever the player moves in the demo, and otherwise the companion. */
export function focusOf({ isDemo, scene: { companion, human } }: ShownGame): Point | undefined {
  return isDemo ? human : companion ?? human;
}

function poller(
  pause: () => number | false,
  read: () => Promise<void>,
  restFactor = REST,
): () => Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  return async function poll(): Promise<void> {
    clearTimeout(timer);
    if (model.line !== "open" || !pause()) return;
    const start = performance.now();
    await read();
    const rest = restFactor * (performance.now() - start);
    clearTimeout(timer);
    timer = setTimeout(poll, Math.max(pause() || 0, Math.min(rest, 5000)));
  };
}

async function load(
  key: "rules" | "problems" | "clients" | "worlds" | "home",
  command: string,
  args?: object,
): Promise<void> {
  const { value } = await call(command, args);
  if (value) Object.assign(model, { [key]: value });
  redraw();
}

async function look(): Promise<void> {
  const { value } = await call<Look>("dashboard.look", { game: model.game, ...cursors });
  if (!value) return;
  cursors = value.cursors;
  const isNews = JSON.stringify(value) !== JSON.stringify(model.look);
  model.look = value;
  const entries = new Map([...model.timeline, ...value.entries].map((it) => [it.key, it]));
  model.timeline = [...entries.values()].slice(-TIMELINE_LENGTH);
  const isPlotted = value.games.map(noteHealth).includes(true);
  if (!model.tab) location.replace(value.shown ? "#play" : "#start");
  if (isNews || isPlotted) redraw();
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

/** A scan costs the game part of a frame, so it is repeated only after a move or a while. */
async function scan(): Promise<void> {
  const game = model.look?.shown;
  const centre = game && focusOf(game);
  if (!centre || !game.can.includes("scan") || game.status !== "ready") return;
  const { x, y, z = 0 } = scanned.centre;
  const moved = Math.hypot(centre.x - x, centre.y - y, (centre.z ?? 0) - z);
  const age = Date.now() - scanned.time;
  if (scanned.game === game.name && age < (moved < 3 ? 3000 : 300)) return;
  scanned = { game: game.name, centre, time: Date.now() };
  const { value } = await call<Scan>("dashboard.scan", centre, game.name);
  if (value) model.terrain = { game: game.name, scan: value };
  redraw();
}

async function readState(): Promise<void> {
  const game = model.look?.shown;
  if (!game || (focusOf(game) && !model.showsState)) return;
  const { value, error } = await call("get_game_state", {}, game.name);
  model.state = error?.message ?? JSON.stringify(value, null, 2);
  redraw();
}
