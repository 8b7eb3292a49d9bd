import type { Order } from "../../../core/orders/order.ts";
import { onAbort } from "../../../lib/async.ts";
import { TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import type { Project } from "../project.ts";
import { LANGUAGE_ACTIONS } from "./actions.ts";
import { type Address, LanguageClient } from "./client.ts";

interface EditorRun {
  closed: Promise<unknown>;
  onReached(address: Address): void;
}

/** The language server of one run of the editor. It is dialled when an action first needs it. */
export class Language {
  #client?: Promise<LanguageClient | undefined>;

  constructor(private project: Project, private editor: EditorRun) {
    editor.closed.then(async () => (await this.#client)?.close());
  }

  /** The server cannot cancel, so a cancel only ends the wait. */
  run(order: Order): Promise<Fields> {
    const { promise, resolve, reject } = Promise.withResolvers<Fields>();
    this.#reach().then((it) => LANGUAGE_ACTIONS[order.action.name](it, order)).then(
      resolve,
      reject,
    );
    return promise.finally(onAbort(order.signal, () => reject(order.signal.reason)));
  }

  #reach(): Promise<LanguageClient> {
    const client = Promise.resolve(this.#client).then((it) => it?.isOpen ? it : this.#open());
    this.#client = client.catch(() => undefined);
    return client;
  }

  async #open(): Promise<LanguageClient> {
    const [folder] = this.project.keys;
    const address = await this.project.languageServer();
    if (!folder || !address) {
      const advice = 'Set "project" and "lsp_port" in the game\'s entry.';
      throw new TagalongError("no_game", `Godot's language server cannot be found. ${advice}`);
    }
    const client = await LanguageClient.open(address, await Deno.realPath(folder));
    this.editor.onReached(address);
    return client;
  }
}
