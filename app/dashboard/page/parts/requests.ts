import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { call } from "../connection.ts";
import type { Answer } from "../wire.ts";

interface Requests {
  /** What to show while one is under way. */
  underWay?: string;
  /** Why the last one failed. */
  problem?: string;
  ask<T>(underWay: string, command: string, args?: object): Promise<Answer<T>>;
}

/** For a form's slow commands. Closing the form cancels them, so that nothing is saved late. */
export function useRequests(): Requests {
  const [state, setState] = useState<Omit<Requests, "ask">>({});
  const closed = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => closed.abort(), []);
  async function ask<T>(underWay: string, command: string, args?: object): Promise<Answer<T>> {
    setState({ underWay });
    const answer = await call<T>(command, args, { signal: closed.signal });
    setState({ problem: answer.error?.message });
    return answer;
  }
  return { ...state, ask };
}
