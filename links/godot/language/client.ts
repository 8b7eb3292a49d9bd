import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { pathToFileURL } from "node:url";
import type { MessageConnection } from "vscode-jsonrpc";
import { within } from "../../../lib/async.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import { projectKeys } from "../registry.ts";
import { connectionOver } from "./rpc.ts";
import { resPath, type Script } from "./scripts.ts";

export interface Address {
  host: string;
  port: number;
}

/** Godot parses every script before its first answer, and again to find references. */
const ANSWER_SECONDS = 120;

const OWN_PORT = "Give this editor a port of its own, in Editor Settings, Network, Language " +
  'Server. If it was started with --lsp-port, set "lsp_port" in the game\'s entry.';

/** One connection to the editor's GDScript language server. */
export class LanguageClient {
  #socket: Socket;
  #connection: MessageConnection;
  #diagnostics = new Map<string, Fields[]>();
  #turn: Promise<unknown> = Promise.resolve();

  private constructor(socket: Socket, readonly root: string) {
    this.#socket = socket;
    this.#connection = connectionOver(socket);
    this.#connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.#diagnostics.set(resPath(root, uri), diagnostics);
    });
    this.#connection.listen();
  }

  /** `root` is the project's real folder. */
  static async open(address: Address, root: string): Promise<LanguageClient> {
    const socket = connect({ ...address, noDelay: true });
    await once(socket, "connect").catch(() => {
      const cause = `Godot's language server does not listen on port ${address.port}.`;
      throw new TagalongError("no_game", `${cause} ${OWN_PORT}`);
    });
    const client = new LanguageClient(socket, root);
    await client.#initialize().catch((error) => {
      client.close();
      throw error;
    });
    return client;
  }

  get isOpen(): boolean {
    return !this.#socket.destroyed;
  }

  close(): void {
    this.#socket.destroy();
  }

  /** Asks about one script as it is now on disk. */
  ask<T>(method: string, script: Script, params: Fields = {}): Promise<T | null> {
    const textDocument = { uri: script.uri };
    return this.#withOpen([script], () => this.#request<T>(method, { textDocument, ...params }));
  }

  /** The errors and warnings of each script. */
  diagnose(scripts: Script[]): Promise<Fields[][]> {
    return this.#withOpen(scripts, async () => {
      // Godot reports on a script as it opens it, so the reports come before any later answer.
      await this.#request("textDocument/documentSymbol", { textDocument: { uri: scripts[0].uri } });
      return scripts.map(({ path }) => {
        const diagnostics = this.#diagnostics.get(path);
        if (diagnostics) return diagnostics;
        throw new TagalongError("failed", `Godot's language server did not check ${quote(path)}.`);
      });
    });
  }

  /** Every editor wants the same port, and the one that has it answers about any project. */
  async #initialize(): Promise<void> {
    let served = this.root;
    this.#connection.onNotification("gdscript_client/changeWorkspace", ({ path }) => served = path);
    const root = { rootPath: this.root, rootUri: pathToFileURL(this.root).href };
    await this.#request("initialize", { processId: null, capabilities: {}, ...root });
    const [[, ours], [, theirs]] = await Promise.all([this.root, served].map(projectKeys));
    if (ours !== theirs) {
      const cause = `The language server on that port is the one of ${quote(served, 200)}.`;
      throw new TagalongError("no_game", `${cause} ${OWN_PORT}`);
    }
    await this.#connection.sendNotification("initialized", {});
  }

  /** One at a time, since Godot refuses to open a script that is open. */
  #withOpen<T>(scripts: Script[], work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(async () => {
      this.#diagnostics.clear();
      for (const { uri, text } of scripts) {
        await this.#tell("didOpen", { uri, text, languageId: "gdscript", version: 1 });
      }
      try {
        return await work();
      } finally {
        for (const { uri } of scripts) await this.#tell("didClose", { uri });
      }
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  async #tell(what: string, textDocument: Fields): Promise<void> {
    if (!this.isOpen) return;
    await this.#connection.sendNotification(`textDocument/${what}`, { textDocument });
  }

  async #request<T>(method: string, params: Fields): Promise<T> {
    try {
      const answer = this.#connection.sendRequest<T>(method, params).then((result) => ({ result }));
      const answered = await within(ANSWER_SECONDS * 1000, answer);
      if (answered) return answered.result;
    } catch (error) {
      if (!this.isOpen) throw new TagalongError("no_game", "Godot's language server went away.");
      const reason = quote((error as Error).message, 300);
      throw new TagalongError("game_refused", `Godot's language server said ${reason}.`);
    }
    this.close();
    const late = `Godot's language server did not answer in ${ANSWER_SECONDS} s.`;
    throw new TagalongError("timeout", late);
  }
}
