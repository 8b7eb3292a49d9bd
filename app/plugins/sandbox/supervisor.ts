/** The sandbox's main thread. It runs no plugin code, so it can always end the process. */
import { SANDBOX_LIMITS } from "./limits.ts";
import { writeLine } from "./lines.ts";
import type { FromSandbox } from "./messages.ts";
import type { Pulse } from "./pulse.ts";

const CHECK_MS = 50;
const HOST_CHECK_MS = 500;

/** Starts the guest with only `permissions`, and watches over it for as long as the host lives. */
export function supervise(permissions: Deno.PermissionOptionsObject): Promise<never> {
  // The entry is this program itself: the one module that can be found in each of its forms.
  const guest = new Worker(Deno.mainModule, { type: "module", deno: { permissions } });
  let silentChecks = -Infinity;
  let loops: Pulse;
  guest.onmessage = ({ data }: MessageEvent<Pulse>): void => {
    silentChecks = 0;
    loops = data ?? loops;
  };
  guest.onerror = ({ message }): void => crash("failed", message);

  function crash(code: string, message: string): never {
    const failure = { code, message, place: loops?.places[loops.current[0] - 1] };
    writeLine(JSON.stringify({ type: "crash", failure } satisfies FromSandbox));
    Deno.exit(1);
  }

  // Checks are counted rather than timed, so that a computer's sleep does not look like a loop.
  setInterval(() => {
    const { megabytes, stuckSeconds } = SANDBOX_LIMITS;
    if (Deno.memoryUsage().rss > megabytes * 1024 * 1024) {
      crash("limit", `it used over ${megabytes} MB of memory.`);
    } else if (++silentChecks * CHECK_MS > stuckSeconds * 1000) {
      crash("limit", `it computed for ${stuckSeconds} s without a pause, as an endless loop does.`);
    }
  }, CHECK_MS);

  // On every system, and however the host ends, writing to a pipe that it held then fails.
  setInterval(() => Deno.stderr.write(Uint8Array.of(10)).catch(() => Deno.exit(1)), HOST_CHECK_MS);
  // Ctrl+C reaches a terminal's every process, and it is for the host to say what it means.
  Deno.addSignalListener("SIGINT", () => {});
  return new Promise(() => {});
}
