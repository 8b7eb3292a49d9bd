import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { call } from "../connection.ts";
import type { Answer } from "../wire.ts";

interface Requests {
  /** What to show while one is under way. */
  underWay?: string;
  /** Why the last one failed. */
  problem?: string;
  code?: string;
  ask<T>(underWay: string, command: string, args?: object): Promise<Answer<T>>;
}

/** The labels of the fields, by the name of the argument that each fills. */
export const LABELS = {
  url: "Address",
  key: "Key",
  model: "Model",
  calls_per_hour: "Most calls in an hour",
  dollars_per_day: "Most dollars in a day",
};

/**
 * For a form's slow commands. Closing the form cancels them, so that nothing is saved late.
 * `typed` is what its fields hold: a problem goes when they change.
 */
export function useRequests(typed: unknown[]): Requests {
  const [state, setState] = useState<Omit<Requests, "ask">>({});
  const closed = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => closed.abort(), []);
  useLayoutEffect(() => setState(({ underWay }) => ({ underWay })), typed);
  async function ask<T>(underWay: string, command: string, args?: object): Promise<Answer<T>> {
    setState({ underWay });
    const answer = await call<T>(command, args, { signal: closed.signal });
    const { error } = answer;
    setState({ problem: error && withLabels(error.message), code: error?.code });
    return answer;
  }
  return { ...state, ask };
}

function withLabels(message: string): string {
  const argument = new RegExp(`(?<=^|; )(${Object.keys(LABELS).join("|")}):`, "g");
  return message.replace(/^Bad arguments for .*?: /, "")
    .replace(argument, (_, name: keyof typeof LABELS) => `“${LABELS[name]}”`);
}
