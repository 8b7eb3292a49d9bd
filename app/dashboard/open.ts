import { TagalongError } from "../../lib/errors.ts";
import { openerFor } from "../../lib/opener.ts";

/** Neither system knows what to open a .jsonc file with. */
const EDITORS: Record<string, string[]> = { windows: ["notepad"], darwin: ["open", "-t"] };

/** Shows an address in the player's browser, a folder in their file manager, or text in an editor. */
export function openOnDesktop(target: string, { isText = false } = {}): void {
  const editor = isText ? EDITORS[Deno.build.os] : undefined;
  const [program, ...args] = editor ? [...editor, target] : openerFor(target);
  const silent = { stdin: "null", stdout: "null", stderr: "null" } as const;
  try {
    // Detached, since the opener may become the browser, which must outlive us.
    new Deno.Command(program, { args, detached: true, ...silent }).spawn().unref();
  } catch (error) {
    throw new TagalongError("failed", `Cannot start ${program}: ${(error as Error).message}`);
  }
}
