/** Shrinks pictures in a worker, so that rules and calls go on. The worker's entry is this file. */
import { TagalongError } from "../errors.ts";

interface Job {
  bytes: Uint8Array;
  type: string;
  maxBytes: number;
}

type Outcome = { jpeg: Uint8Array } | { problem: string };

let last: Promise<unknown> = Promise.resolve();

/** One at a time, since a decoded picture can take over 100 MB. */
export function shrinkInThread(job: Job): Promise<Uint8Array> {
  const shrunk = last.then(() => runWorker(job));
  last = shrunk.catch(() => {});
  return shrunk;
}

async function runWorker(job: Job): Promise<Uint8Array> {
  const { promise, resolve } = Promise.withResolvers<Outcome>();
  const worker = new Worker(import.meta.url, { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    resolve({ problem: event.message });
  };
  worker.postMessage(job);
  const outcome = await promise.finally(() => worker.terminate());
  if ("jpeg" in outcome) return outcome.jpeg;
  throw new TagalongError("failed", `Cannot shrink the picture: ${outcome.problem}`);
}

async function work({ bytes, type, maxBytes }: Job): Promise<Outcome> {
  try {
    return { jpeg: (await import("./shrink.ts")).shrink(bytes, type, maxBytes) };
  } catch (error) {
    return { problem: TagalongError.from(error).message };
  }
}

if ("WorkerGlobalScope" in globalThis) {
  const parent = globalThis as unknown as Worker;
  parent.onmessage = async ({ data }) => parent.postMessage(await work(data));
}
