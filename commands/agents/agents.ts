import { Feed } from "../../lib/feed.ts";

export interface Message {
  from: string;
  to: string;
  kind?: string;
  content: string;
}

export interface Directory {
  readonly names: string[];
  roleOf(name: string): string;
}

const INBOX_SIZE = 200;

/** The agents, and the inboxes that they and the player write to. */
export class Agents {
  #inboxes = new Map<string, Feed<Message>>();

  constructor(readonly directory: Directory) {}

  inbox(name: string): Feed<Message> {
    return this.#inboxes.getOrInsertComputed(name, () => new Feed(INBOX_SIZE));
  }
}
