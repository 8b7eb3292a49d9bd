import { TagalongError } from "./errors.ts";

/** Runs `listener` once `signal` aborts, or now if it has. Returns the function that detaches. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener("abort", listener, { once: true });
  return () => signal?.removeEventListener("abort", listener);
}

/** What `promise` gives, or undefined if `ms` pass first. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => late.resolve(undefined), Math.max(0, ms));
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves after `ms`, or rejects with the signal's reason. */
export function delay(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      detach();
      resolve();
    }, Math.max(0, ms));
    const detach = onAbort(signal, () => {
      clearTimeout(timer);
      reject(signal?.reason);
    });
  });
}

/** Why a signal aborted, in words that can follow "was cancelled:". */
export function whyAborted({ reason }: AbortSignal): string {
  return reason instanceof TagalongError ? reason.message : "its caller asked";
}
