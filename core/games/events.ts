import { quote } from "../../lib/errors.ts";
import type { Numbered } from "../../lib/feed.ts";
import type { Fields } from "../../lib/json.ts";

/** Something that happened. Mods choose their own types; `chat` and `interrupt` are shared. */
export interface Happening {
  type: string;
  game?: string;
  data: Fields;
  /** The one agent it concerns. The player sees it too. */
  to?: string;
  /** Set when a game wrote the data, which may then hold anything from its state. */
  fromGame?: boolean;
}

export type Event = Numbered<Happening>;

/** Whether the companion's own player is speaking, in the game or on the dashboard. */
export function isFromPlayer({ type, data, fromGame }: Happening): boolean {
  if (type === "chat") return data.owner !== false;
  return type === "message" && !fromGame && data.from === "player";
}

/** One line of text. The data is JSON, so a game's words cannot pass for ours. */
export function describeEvent({ type, data }: Happening): string {
  return Object.keys(data).length ? `${type} ${quote(data, 600)}` : type;
}
