import { refresh } from "./feed.ts";
import { call } from "./line.ts";
import { model, redraw } from "./model.ts";
import type { Answer } from "./wire.ts";

const NOTICE_MS = 6000;
let timer: ReturnType<typeof setTimeout>;

/** Runs a command for a button, shows why if it fails, and then shows what it changed. */
export async function act<T>(name: string, args?: object, game?: string): Promise<Answer<T>> {
  const answer = await call<T>(name, args, game);
  const { error } = answer;
  // The player's own Stop is no news to them.
  if (error && error.code !== "cancelled") tell(error.message, { isBad: true });
  // Not the map or the state, which wait on a game that may be hanging.
  await refresh("look", "rules", "clients");
  return answer;
}

/** Good news goes away by itself. Bad news stays until it is dismissed or replaced. */
export function tell(text: string, { isBad = false } = {}): void {
  model.notice = { text, isBad };
  clearTimeout(timer);
  if (!isBad) timer = setTimeout(dismiss, NOTICE_MS);
  redraw();
}

export function dismiss(): void {
  model.notice = undefined;
  redraw();
}
