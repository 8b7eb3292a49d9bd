/** The page asks the host again and again, and only for what is on screen. */
import { useEffect, useState } from "preact/hooks";
import { call } from "./connection.ts";
import { model } from "./model.ts";
import type { Answer } from "./wire.ts";

/** A slow question waits this many times its own duration, so it cannot keep the host busy. */
const REST = 20;
const LONGEST_REST_MS = 5000;

interface PollOptions {
  /** Milliseconds between readings, or false for none now. */
  pause(): number | false;
  /** The answer comes from a game, which may be hanging, so no button waits for it. */
  asksGame?: boolean;
  /** It keeps its pace however slow the answers are. */
  isLive?: boolean;
}

const polls = new Map<() => Promise<void>, PollOptions>();

/** Reads now and repeatedly. Returns the function that ends it. */
export function poll(read: () => Promise<void>, options: PollOptions): () => void {
  let timer: ReturnType<typeof setTimeout>;
  async function once(): Promise<void> {
    clearTimeout(timer);
    if (model.connection !== "open" || !polls.has(once) || !options.pause()) return;
    const start = performance.now();
    await read();
    const rest = options.isLive ? 0 : REST * (performance.now() - start);
    clearTimeout(timer);
    timer = setTimeout(once, Math.max(options.pause() || 0, Math.min(rest, LONGEST_REST_MS)));
  }
  polls.set(once, options);
  once();
  return () => polls.delete(once);
}

/** Reads everything that is on screen now. */
export async function refresh(): Promise<void> {
  await Promise.all([...polls].map(([once, { asksGame }]) => asksGame ? void once() : once()));
}

/** A command's latest answer, for as long as the component that asks is on screen. */
export function usePolled<T>(
  command: string,
  everyMs: number,
  { args, game }: { args?: object; game?: string } = {},
): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  useEffect(() => {
    let asked = 0;
    async function read(): Promise<void> {
      const turn = ++asked;
      const next = await call<T>(command, args, { game });
      if (turn === asked && next.error?.code !== "offline") setAnswer(next);
    }
    const end = poll(read, { pause: () => !document.hidden && everyMs });
    return () => {
      asked++;
      end();
    };
  }, [command, game, JSON.stringify(args)]);
  return answer;
}
