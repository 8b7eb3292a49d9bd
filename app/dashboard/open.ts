import { TagalongError } from "../../lib/errors.ts";

const OPENERS: Record<string, string[]> = {
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
  darwin: ["open"],
};

/** Shows an address in the player's browser, or a folder in their file manager. */
export function openOnDesktop(target: string): void {
  const [program, ...args] = [...OPENERS[Deno.build.os] ?? ["xdg-open"], target];
  const silent = { stdin: "null", stdout: "null", stderr: "null" } as const;
  try {
    // Detached, since the opener may become the browser, which must outlive us.
    new Deno.Command(program, { args, detached: true, ...silent }).spawn().unref();
  } catch (error) {
    throw new TagalongError("failed", `Cannot start ${program}: ${(error as Error).message}`);
  }
}
