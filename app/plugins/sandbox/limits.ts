/** The bounds on sandboxed code. docs/plugins.md states them to users. */
export const SANDBOX_LIMITS = {
  /** Resident memory of one sandbox, of which the runtime itself takes about 80. */
  megabytes: 512,
  /** Computing without a pause, or waiting at the top level of a file. */
  stuckSeconds: 5,
  /** One call. */
  callSeconds: 3600,
  /** Orders, readings and calls in one call. */
  steps: 10_000,
  /** Requests that one call has open, and calls that one caller has open in one sandbox. */
  atOnce: 64,
  /** Requests, log lines, assertions and progress reports since the last call began; 1 KB is one. */
  messages: 100_000,
  /** Characters in a result, or in the arguments of a step. */
  messageLength: 8 * 1024 * 1024,
  /** Answers that it has asked for and not taken, which wait in the host's memory. */
  unreadBytes: 64 * 1024 * 1024,
  /** Files that one plugin imports. */
  files: 200,
  /** Sandboxes in use by one client, by the player, or by the rules of one owner. */
  processes: 16,
  /** Sandboxes in use by all clients together. */
  clientProcesses: 32,
  idleSeconds: 60,
} as const;
