import { quote, TagalongError } from "../../lib/errors.ts";
import type { Side } from "./catalogue/table.ts";
import { Channel } from "./channel.ts";
import {
  defaultRegistry,
  derivedTokenPath,
  type Listing,
  projectKeys,
  readRegistry,
  readToken,
} from "./registry.ts";
import { type Settings, withEnvironment } from "./settings.ts";

/** One Godot project, and the way to its editor and its running game. */
export class Project {
  readonly registry: string;

  /** There are no `keys` when the settings give a port and a token but no folder. */
  private constructor(readonly settings: Settings, readonly keys: string[] = []) {
    this.registry = settings.registry ?? defaultRegistry();
  }

  /** The project that the settings name, or else the only one that is open. */
  static async find(given: Settings): Promise<Project> {
    const settings = withEnvironment(given);
    const { project, editor_port, runtime_port, token_path, registry = defaultRegistry() } =
      settings;
    if (project) return new Project(settings, await projectKeys(project));
    if (token_path && (editor_port || runtime_port)) return new Project(settings);
    const open = (await readRegistry(registry))
      .filter(({ ports }) =>
        editor_port ? ports.editor === editor_port : ports.editor || ports.runtime
      );
    if (open.length === 1) return new Project(settings, [open[0].key]);
    if (!open.length) throw notOpen("No Godot project is", registry);
    const keys = open.map(({ key }) => quote(key, 200)).join(", ");
    throw new TagalongError("several_games", `Set "project" to one of the open projects: ${keys}.`);
  }

  /** Undefined if that side is not running. Each editor makes a new token, so it is read anew. */
  async dial(side: Side): Promise<Channel | undefined> {
    const pinned = this.settings[`${side}_port`];
    const listing = await this.#listing().catch((error) => {
      if (!pinned) throw error;
    });
    const port = pinned ?? listing?.ports[side];
    if (!port) return undefined;
    const path = this.settings.token_path ?? listing?.tokenPath ??
      await derivedTokenPath(this.registry, listing?.key ?? this.keys[0]);
    return await Channel.open(side, port, await readToken(path));
  }

  /** Where the editor's language server should be, if the settings or the toolkit say. */
  async languageServer(): Promise<{ host: string; port: number } | undefined> {
    const port = this.settings.lsp_port ?? (await this.#listing())?.ports.language;
    return port ? { host: this.settings.lsp_host ?? "127.0.0.1", port } : undefined;
  }

  /** A second game of the project takes the first one's place in the registry. */
  async newestRuntimePort(): Promise<number | undefined> {
    return (await this.#listing())?.ports.runtime;
  }

  /** At least one side's channel, or an error that says why there is none. */
  async dialBoth(): Promise<Channel[]> {
    const tries = await Promise.allSettled([this.dial("editor"), this.dial("runtime")]);
    const channels = tries.flatMap((it) => it.status === "fulfilled" ? it.value ?? [] : []);
    if (channels.length) return channels;
    throw tries.find((it) => it.status === "rejected")?.reason ??
      notOpen(`${quote(this.keys[0], 200)} is not`, this.registry);
  }

  async #listing(): Promise<Listing | undefined> {
    return (await readRegistry(this.registry)).find(({ key }) => this.keys.includes(key));
  }
}

function notOpen(subject: string, registry: string): TagalongError {
  return new TagalongError(
    "no_game",
    `${subject} open with the MCP Toolkit plugin enabled (looked in ${registry}). ` +
      "Exported games cannot be reached.",
  );
}
