import type { Draft, Script, Scripts } from "../../commands/scripts/scripts.ts";
import type { Call, Command } from "../../core/calls/command.ts";
import type { Core } from "../../core/core.ts";
import { within } from "../../lib/async.ts";
import { TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { commandsFolder } from "./folder.ts";
import { type Grants, toPermissions } from "./grants.ts";
import { Library } from "./library.ts";
import type { Plugin } from "./plugin.ts";
import { hiddenAction, nameTaken, unusedGrants, withheldGrant } from "./problems.ts";
import { SandboxError } from "./sandbox/error.ts";
import { SANDBOX_LIMITS } from "./sandbox/limits.ts";
import type { Description } from "./sandbox/messages.ts";
import { type Code, Pool } from "./sandbox/pool.ts";
import { explainScript, scriptCode } from "./script.ts";
import { placeholder, toCommand } from "./to_command.ts";

/** Clients give a server as little as five seconds to start and list its tools. */
const READY_MS = 1500;

/** The player's own commands, and scripts. */
export class Plugins implements Scripts {
  /** Resolves when the first tool list may be given out. */
  readonly ready: Promise<unknown>;
  #library: Library;
  #pool: Pool;
  /** Each plugin's command, with the `loading` or the `description` that it was made from. */
  #commands = new Map<Plugin, { command: Command; madeFrom: unknown }>();
  #refused = new Set<Command>();

  constructor(
    readonly core: Core,
    readonly home: string,
    readonly config: () => { plugins: Grants },
  ) {
    this.ensureFolder();
    this.#pool = new Pool(core);
    this.#library = new Library(home, core.store);
    this.#library.changed.add(() => this.#publish());
    this.#publish();
    this.ready = within(READY_MS, this.#library.settled());
  }

  get problems(): string[] {
    const { all } = this.#library;
    const grants = this.config().plugins;
    const ofEach = [...this.#commands].flatMap(([plugin, { command }]) => [
      plugin.loading ? undefined : plugin.problem,
      this.#refused.has(command)
        ? nameTaken(plugin, all)
        : hiddenAction(plugin, command, this.core.games.all),
      withheldGrant(plugin, grants),
    ]);
    return [...this.#library.problems, ...ofEach, ...unusedGrants(all, grants)]
      .filter((problem) => problem !== undefined);
  }

  ensureFolder(): string {
    const path = commandsFolder(this.home);
    try {
      Deno.mkdirSync(path, { recursive: true });
    } catch {
      // Everything else works without it, and a scan reports whatever is in its place.
    }
    return path;
  }

  /** Called after any change to `commands/` or config.jsonc. */
  reload(): void {
    this.#library.scan();
  }

  async run({ code, args, timeout }: Script, call: Call): Promise<unknown> {
    try {
      return await this.#pool.run(scriptCode(code), { args }, call, timeout);
    } catch (thrown) {
      if (!(thrown instanceof SandboxError)) throw thrown;
      throw new TagalongError(thrown.code, explainScript(thrown));
    }
  }

  async save(draft: Draft, signal: AbortSignal): Promise<string> {
    const { save } = await import("./save.ts");
    return await save({ core: this.core, home: this.home, library: this.#library }, draft, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#library.close(), this.#pool.close()]);
  }

  #publish(): void {
    const before = this.#commands;
    const former = new Map([...before].map(([{ path }, { command }]) => [path, command]));
    this.#commands = new Map(this.#library.all.map((plugin) => {
      const madeFrom = plugin.loading ?? plugin.description;
      const known = before.get(plugin);
      if (known && known.madeFrom === madeFrom) return [plugin, known];
      return [plugin, { command: this.#toCommand(plugin, former.get(plugin.path)), madeFrom }];
    }));
    const loaded = this.#library.all.filter((it) => it.description);
    this.#pool.keepOnly(new Set(loaded.map((it) => this.#code(it).key!)));
    const commands = [...this.#commands.values()].map(({ command }) => command);
    const old = new Set(former.values());
    if (commands.length === old.size && commands.every((it) => old.has(it))) return;
    this.#refused = new Set(this.core.commands.replace("plugins", commands));
  }

  #toCommand(plugin: Plugin, former?: Command): Command {
    const { name, description, loading } = plugin;
    if (description && !loading) {
      return toCommand(name, description, (args, _, call) => this.#run(plugin, args, call));
    }
    return placeholder(plugin, former, async (args, _, call) => {
      await loading;
      this.#publish();
      // Dispatch checks the arguments and the rights again, against what it has now declared.
      return await this.core.dispatch(name, args, call);
    });
  }

  async #run(plugin: Plugin, args: Fields, call: Call): Promise<unknown> {
    try {
      const { callSeconds } = SANDBOX_LIMITS;
      const result = await this.#pool.run(this.#code(plugin), args, call, callSeconds);
      plugin.problem = undefined;
      return result;
    } catch (thrown) {
      if (!(thrown instanceof SandboxError)) throw thrown;
      const message = plugin.explain(thrown);
      if (thrown.isOwn) plugin.problem = message;
      throw new TagalongError(thrown.code, thrown.isOwn ? message : thrown.message);
    }
  }

  #code(plugin: Plugin): Code {
    const { name, path, files, fingerprint } = plugin;
    const grant = this.config().plugins[name];
    const permissions = grant?.fingerprint === fingerprint ? toPermissions(grant, this.home) : {};
    return {
      key: JSON.stringify([fingerprint, permissions]),
      entry: path,
      read: (file) => files.get(file)?.text,
      permissions,
      onLoad: (description) => this.#confirm(plugin, description),
      onCrash: (error) => plugin.problem = `${plugin.explain(error)} (between calls)`,
    };
  }

  /** It was first loaded beside other plugins, which could have changed what it declared. */
  #confirm(plugin: Plugin, description: Description): void {
    const earlier = plugin.description!;
    if (JSON.stringify(earlier) === JSON.stringify(description)) return;
    this.#library.redeclare(plugin, description);
    if (earlier.readOnly && !description.readOnly) {
      throw new TagalongError("forbidden", `${plugin.name} is not read-only after all.`);
    }
  }
}
