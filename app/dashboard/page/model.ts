/** What every view shares. The whole page renders again after `redraw`. */
import type { MindStatus } from "../../../mind/wire.ts";
import type { Entry, Look, Problems } from "./wire.ts";

export const TABS = {
  start: "Set up",
  play: "Play",
  mind: "Companion",
  rules: "Rules",
  plugins: "Plugins",
};
export type Tab = keyof typeof TABS;

export interface Reading {
  time: number;
  value: number;
}

export interface Notice {
  text: string;
  isBad?: boolean;
  undo?(): unknown;
}

interface Model {
  connection: "connecting" | "open" | "lost" | "locked";
  /** Absent until the first look shows whether there is a game to play. */
  tab?: Tab;
  /** The game that the player chose to see. */
  game?: string;
  look?: Look;
  /** Both are oldest first. `times` counts the repeats that a line stands for. */
  timeline: (Entry & { times: number })[];
  conversation: Entry[];
  health: Map<string, Reading[]>;
  problems?: Problems;
  mind?: MindStatus;
  notice?: Notice;
}

export const model: Model = {
  connection: "connecting",
  timeline: [],
  conversation: [],
  health: new Map(),
};

export const changes: EventTarget = new EventTarget();

export function redraw(): void {
  changes.dispatchEvent(new Event("change"));
}
