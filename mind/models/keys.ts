import { z } from "zod";
import { TagalongError } from "../../lib/errors.ts";
import type { Store } from "../../lib/store.ts";
import { StoredFile } from "../../lib/stored_file.ts";
import { addressOf } from "../settings.ts";
import type { Server } from "../wire.ts";

const SHAPE = z.object({ keys: z.record(z.string(), z.string()).default({}) });

/** API keys, each kept under the one address that it was given for. */
export class Keys {
  #file: StoredFile<z.output<typeof SHAPE>>;

  constructor(store: Store) {
    this.#file = new StoredFile(store, "mind_keys", { shape: SHAPE });
  }

  /** In our own words, since a JSON parser's message quotes the text. */
  get problem(): string | undefined {
    return this.#file.unreadable &&
      "state/mind_keys.json cannot be read. Delete it, restart Tagalong and enter the key again.";
  }

  get(server: Server): string | undefined {
    return this.#file.value.keys[addressOf(server)];
  }

  /** An empty key deletes the one that is stored. */
  set(server: Server, pasted: string): void {
    if (this.problem) throw new TagalongError("storage", this.problem);
    const key = pasted.trim();
    if (!/^[!-~]{0,4096}$/.test(key)) {
      const advice = "A key has no spaces or accents: copy it again.";
      throw new TagalongError("bad_arguments", `That is not a key. ${advice}`);
    }
    const keys = { ...this.#file.value.keys, [addressOf(server)]: key };
    if (!key) delete keys[addressOf(server)];
    this.#file.write({ keys });
  }
}
