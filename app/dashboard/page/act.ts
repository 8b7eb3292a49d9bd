import { call, type CallOptions } from "./connection.ts";
import { model, type Notice, redraw } from "./model.ts";
import { refresh } from "./polling.ts";
import type { Answer } from "./wire.ts";

const NOTICE_MS = 6000;
let timer: ReturnType<typeof setTimeout>;

/** Runs a command for a button, shows why if it fails, and then shows what it changed. */
export async function act<T>(
  name: string,
  args?: object,
  options?: CallOptions,
): Promise<Answer<T>> {
  const before = model.notice;
  const answer = await call<T>(name, args, options);
  const { error } = answer;
  // The player's own Stop is no news to them.
  if (error && error.code !== "cancelled") tell(error.message, { isBad: true });
  else if (!error && model.notice === before && before?.isBad) dismiss();
  await refresh();
  return answer;
}

/** Good news goes away by itself. An offer to undo stays, and so does bad news, until something works. */
export function tell(text: string, options: Omit<Notice, "text"> = {}): void {
  model.notice = { text, ...options };
  clearTimeout(timer);
  if (!options.isBad && !options.undo) timer = setTimeout(dismiss, NOTICE_MS);
  redraw();
}

export function dismiss(): void {
  model.notice = undefined;
  redraw();
}
