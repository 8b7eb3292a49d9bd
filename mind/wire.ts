/** What the mind's commands give the dashboard. The page imports this, so it imports nothing. */

export type Provider = "openai-compatible" | "openrouter" | "openai" | "anthropic" | "google";

export interface Server {
  provider: Provider;
  /** By default, the provider's own address. */
  url?: string;
}

export interface ProviderChoice {
  provider: Provider;
  title: string;
  hasKey: boolean;
  /** Where the player gets a key. */
  keyPage?: string;
  /** What leaves the computer, to be shown before the player chooses. */
  notice: string;
}

export interface LocalServer {
  title: string;
  url: string;
  models: string[];
}

export interface Usage {
  calls: number;
  input_tokens: number;
  output_tokens: number;
  dollars: number;
  /** Whether some of it has no known price, so that a high one was assumed. */
  estimated: boolean;
}

export interface MindStatus {
  /** They are there while it is turned off, too. */
  settings?: Server & {
    model: string;
    calls_per_hour: number;
    dollars_per_day: number;
    enabled?: boolean;
  };
  /** "quiet": an MCP agent is playing. "limited": a limit on calls or cost is reached. */
  activity: "off" | "idle" | "thinking" | "working" | "quiet" | "stopped" | "limited";
  job?: Deed;
  goal?: string;
  problem?: string;
  today: Usage;
  calls_this_hour: number;
}

/** One line of the conversation. */
export interface Line {
  time: number;
  /** "said" and "did" are the companion's; "rule" is an `ask_mind`; "other" is anyone else. */
  kind: "owner" | "other" | "rule" | "said" | "did" | "event" | "problem";
  /** As the model reads it. For people, "did" has its `deed` and "event" its `event`. */
  text: string;
  deed?: Deed;
  event?: { type: string; data: Record<string, string> };
}

/** A command that the mind is running, or has run. */
export interface Deed {
  name: string;
  /** The start of their JSON. */
  args: string;
  ending?: "failed" | "ended";
  /** How far it is, or why it did not succeed. */
  note?: string;
}
