import type { Caller } from "../access/caller.ts";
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

/** Whether fog of war lets a caller learn of an event. */
export function canSee(caller: Caller, event: Happening): boolean {
  if (caller.agent === undefined) return true;
  if (event.to !== undefined && event.to !== caller.agent) return false;
  if (event.game !== undefined && !caller.seesGame(event.game)) return false;
  return caller.seesAll || !event.fromGame || event.type === "chat";
}

/** One line of text. The data is JSON, so a game's words cannot pass for ours. */
export function describeEvent({ type, data }: Happening): string {
  return Object.keys(data).length ? `${type} ${quote(data, 600)}` : type;
}
