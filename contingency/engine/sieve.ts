import type { Fields } from "../../lib/json.ts";
import type { Evaluate, Scope } from "../language/values.ts";
import type { Post } from "./post.ts";

/** Rules of one setter whose conditions read the same names. */
interface Group {
  names: string[];
  /** One of them, for what its setter sees. */
  post: Post;
  /** Unset while those names have not changed. */
  scope?: Scope;
}

/**
 * Finds the few rules that need a look. Most rules are false most of the time, and with thousands,
 * the cost lies in fetching each from memory: so this keeps flat lists, and touches a quiet rule's
 * condition only when a name that it reads has changed.
 */
export class Sieve {
  #groups = new Map<string, Group>();
  #groupOf: Group[];
  #conditions: Evaluate[];
  #quiet: Uint8Array;
  /** The places of those that the last sifting let through. */
  #passed: number[] = [];
  #state: Fields = {};

  constructor(readonly posts: Post[]) {
    this.#quiet = new Uint8Array(posts.length);
    this.#conditions = posts.map(({ rule }) => rule.condition.evaluate);
    this.#groupOf = posts.map((post) => {
      const names = [...new Set(post.rule.condition.names)].sort();
      const key = JSON.stringify([post.caller.agent, names]);
      if (!this.#groups.has(key)) this.#groups.set(key, { names, post });
      return this.#groups.get(key)!;
    });
  }

  /** The rules, by rank, that are not known to be false and at rest. */
  sift(state: Fields): Post[] {
    for (const place of this.#passed) this.#quiet[place] = Number(this.posts[place].trigger.quiet);
    for (const group of this.#groups.values()) {
      const changed = group.names.some((name) => state[name] !== this.#state[name]);
      group.scope = changed ? group.post.scope : undefined;
    }
    this.#state = state;
    this.#passed = [];
    for (let place = 0; place < this.#quiet.length; place++) {
      const { scope } = this.#groupOf[place];
      const stirs = !this.#quiet[place] || (scope && this.#conditions[place](scope) === true);
      if (stirs) this.#passed.push(place);
    }
    return this.#passed.map((place) => this.posts[place]);
  }
}
