/** The sandbox's main thread. It runs no plugin code, so it can always end the process. */
import { SANDBOX_LIMITS } from "./limits.ts";
import { readLines } from "./lines.ts";
import type { FromSandbox } from "./messages.ts";

const CHECK_MS = 50;

/** Starts the guest with only `permissions`, and relays its messages until the host has gone. */
export async function supervise(permissions: Deno.PermissionOptionsObject): Promise<void> {
  // The entry is this program itself: the one module that can be found in each of its forms.
  const guest = new Worker(Deno.mainModule, { type: "module", deno: { permissions } });
  const ready = Promise.withResolvers<void>();
  let silentChecks = -Infinity;
  guest.onmessage = ({ data }): void => {
    // An empty message is the guest's pulse. The first one says that it is listening.
    if (data) return write(data);
    silentChecks = 0;
    ready.resolve();
  };
  guest.onerror = ({ message }): void => crash("failed", message);

  // Checks are counted rather than timed, so that a computer's sleep does not look like a loop.
  setInterval(() => {
    const { megabytes, stuckSeconds } = SANDBOX_LIMITS;
    if (Deno.memoryUsage().rss > megabytes * 1024 * 1024) {
      crash("limit", `it used over ${megabytes} MB of memory.`);
    } else if (++silentChecks * CHECK_MS > stuckSeconds * 1000) {
      crash("limit", `it computed for ${stuckSeconds} s without a pause, as an endless loop does.`);
    }
  }, CHECK_MS);

  // Standard input ends when the host does, however the host ends.
  await readLines(Deno.stdin.readable, (line) => ready.promise.then(() => guest.postMessage(line)));
}

function crash(code: string, message: string): never {
  write(JSON.stringify({ type: "crash", failure: { code, message } } satisfies FromSandbox));
  Deno.exit(1);
}

const encoder = new TextEncoder();

function write(line: string): void {
  let bytes = encoder.encode(`${line}\n`);
  while (bytes.length) bytes = bytes.subarray(Deno.stdout.writeSync(bytes));
}
