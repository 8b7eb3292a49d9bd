/** What the page knows. Views are functions of this, and run again after `redraw`. */
import type { ClientChange, Entry, Home, Look, Problems, RuleList, Scan, World } from "./wire.ts";

export const TABS = { start: "Set up", play: "Play", rules: "Rules", plugins: "Plugins" };
export type Tab = keyof typeof TABS;

export interface Reading {
  time: number;
  value: number;
}

interface Model {
  line: "connecting" | "open" | "lost" | "locked";
  /** Absent until the first look shows whether there is a game to play. */
  tab?: Tab;
  /** The game that the player chose to see. */
  game?: string;
  look?: Look;
  /** Oldest first. */
  timeline: Entry[];
  health: Map<string, Reading[]>;
  terrain?: { game: string; scan: Scan };
  /** The AI's summary of the state, while the player has it unfolded. */
  state?: string;
  showsState: boolean;
  rules?: RuleList;
  rulesSkipped: number;
  clients?: ClientChange[];
  worlds?: World[];
  home?: Home;
  problems?: Problems;
  notice?: { text: string; isBad: boolean };
}

export const model: Model = {
  line: "connecting",
  timeline: [],
  health: new Map(),
  showsState: false,
  rulesSkipped: 0,
};

export const changes: EventTarget = new EventTarget();

export function redraw(): void {
  changes.dispatchEvent(new Event("change"));
}
