/** Every bound that more than one file relies on. docs/reliability.md states them to users. */
export const LIMITS = {
  /** Orders waiting or running in one game, before an agent's next is refused. */
  orders: 256,
  /** Entries kept by the journal, the event list and each game's log. */
  history: 1000,
  /** Bytes in one HTTP body or one attached process's message. */
  bodyBytes: 16 * 1024 * 1024,
  /** Characters in one game's state, as JSON. */
  stateLength: 16 * 1024 * 1024,
  /** Characters in one event's data, as JSON. */
  eventLength: 64 * 1024,
  /** Characters in one config or rule file. */
  fileLength: 4 * 1024 * 1024,
  /** Levels of nesting in arguments, files and a mod's messages. */
  nesting: 32,
  /** Commands calling commands. */
  callDepth: 16,
  /** Bytes of text in one result: clients cut near 10 KB, and missed events come on top. */
  resultBytes: 8000,
  /** Seconds before a call returns an id to wait for: clients drop calls at 60 s. */
  callSeconds: 45,
} as const;
