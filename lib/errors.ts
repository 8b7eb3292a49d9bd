import { distance } from "fastest-levenshtein";
import { Buffer } from "node:buffer";

/** Stable codes: programs and models branch on them, so a code never changes its meaning. */
export type ErrorCode =
  | "bad_arguments"
  | "bad_file"
  | "unknown_command"
  | "unsupported"
  | "no_game"
  | "several_games"
  | "game_frozen"
  | "game_refused"
  | "forbidden"
  | "not_your_turn"
  | "attention"
  | "stopped"
  | "cancelled"
  | "unknown_outcome"
  | "timeout"
  | "limit"
  | "port_in_use"
  | "storage"
  | "failed";

/** A failure that a caller can act on. Its message names the cause and what to do next. */
export class TagalongError extends Error {
  override readonly name = "TagalongError";

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }

  /** Wraps whatever was thrown, keeping the code of an error that has one. */
  static from(thrown: unknown): TagalongError {
    if (thrown instanceof TagalongError) return thrown;
    if (!(thrown instanceof Error)) return new TagalongError("failed", String(thrown));
    return new TagalongError(thrown.name === "AbortError" ? "cancelled" : "failed", thrown.message);
  }
}

/** The game said no. Its words are quoted, because they are data and not ours. */
export function refusal(action: string, reason: string): TagalongError {
  return new TagalongError("game_refused", `The game refused ${action}: ${quote(reason, 1000)}`);
}

/** The order may have run, so it must not be sent again blindly. */
export function unknownOutcome(action: string, cause: string): TagalongError {
  const advice = "It may have run: check the game before you repeat it.";
  return new TagalongError("unknown_outcome", `${action} has no result: ${cause}. ${advice}`);
}

export function clip(text: string, length: number): string {
  // Through bytes, since a slice would keep the whole text in memory for as long as it is kept.
  return text.length > length ? `${Buffer.from(text.slice(0, length))}…` : text;
}

/** A value as one line of JSON, short enough for a message. */
export function quote(value: unknown, length = 80): string {
  if (typeof value === "string") return JSON.stringify(clip(value, length));
  return clip(JSON.stringify(value) ?? "nothing", length);
}

/** A sentence offering the known names nearest to a mistyped one, or "" when none is near. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const typed = name.slice(0, 100).toLowerCase();
  const near = Array.from(new Set(known), (it) => ({ it, gap: distance(typed, it.toLowerCase()) }))
    .filter(({ it, gap }) => gap <= Math.max(2, typed.length / 3) || it.includes(typed))
    .sort((a, b) => a.gap - b.gap)
    .slice(0, 3);
  return near.length ? ` Did you mean ${near.map(({ it }) => quote(it)).join(" or ")}?` : "";
}
