import { clip, type ErrorCode, TagalongError } from "../../../lib/errors.ts";
import type { Failure } from "./messages.ts";

/** A failure inside a sandbox. */
export class SandboxError extends TagalongError {
  /** The file and the line, if they are known. */
  readonly place?: string;
  /** False when the code only passed on a failed step, or was given bad arguments. */
  readonly isOwn: boolean;

  constructor(
    code: ErrorCode,
    message: string,
    { place, isOwn = true }: { place?: string; isOwn?: boolean } = {},
  ) {
    super(code, message);
    this.place = place;
    this.isOwn = isOwn;
  }
}

/** The codes that a sandbox may claim for itself. Callers act on the others, so those must be true. */
const CLAIMABLE: ErrorCode[] = ["bad_arguments", "cancelled", "forbidden", "limit"];

/** What a sandbox reported, given the `errors` that its steps are known to have failed with. */
export function toSandboxError(
  { code, message, place }: Failure,
  errors: Map<string, ErrorCode>,
): SandboxError {
  const passedOn = errors.get(message);
  const believed = passedOn ?? CLAIMABLE.find((it) => it === code) ?? "failed";
  const isOwn = !passedOn && code !== "bad_arguments" && code !== "cancelled";
  return new SandboxError(believed, clip(message, 2000), { place, isOwn });
}
