import type { Draft, Script, Scripts } from "../../commands/scripts/scripts.ts";
import { within } from "../../lib/async.ts";
import type { Call, Command } from "../../core/calls/command.ts";
import type { Core } from "../../core/core.ts";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Config } from "../home/config.ts";
import { label } from "./folder.ts";
import { type Grant, toPermissions } from "./grants.ts";
import { Library } from "./library.ts";
import type { Plugin } from "./plugin.ts";
import { Fault } from "./sandbox/fault.ts";
import { SANDBOX_LIMITS } from "./sandbox/limits.ts";
import { Pool, type Program } from "./sandbox/pool.ts";
import { explainScript, scriptProgram } from "./script.ts";
import { standIn, toCommand } from "./to_command.ts";

/** Clients give a server as little as five seconds to start and list its tools. */
const READY_MS = 1500;
const REHEARSAL = 'for (let i: number = 0; i < 20; i++) await call("", { i });';

/** The player's own commands, and scripts. */
export class Plugins implements Scripts {
  /** Resolves when the first tool list may be given out. */
  readonly ready: Promise<unknown>;
  #library: Library;
  #pool: Pool;
  #commands = new Map<Plugin, { command: Command; loading: boolean }>();
  #refused: Command[] = [];

  constructor(
    readonly core: Core,
    readonly home: string,
    readonly config: () => Config<{ plugins: Record<string, Grant> }>,
  ) {
    this.#pool = new Pool(core, scriptProgram(REHEARSAL));
    this.#library = new Library(home, core.store);
    this.#library.changed.add(() => this.#publish());
    // Even an empty list takes its place among the sources, which settles who keeps a name.
    this.#publish({ always: true });
    this.ready = within(READY_MS, this.#library.settled());
  }

  get problems(): string[] {
    const plugins = this.#library.all;
    const names = plugins.map(({ name }) => name);
    const strays = Object.keys(this.config().plugins).filter((name) => !names.includes(name));
    return [
      ...this.#library.problems,
      ...plugins.flatMap((it) => [it.fault, this.#clash(it), this.#withheldGrant(it)]),
      ...strays.map((name) =>
        `config.jsonc has a grant for ${quote(name)}, which is no plugin.${didYouMean(name, names)}`
      ),
    ].filter((problem) => problem !== undefined);
  }

  /** Called after any change to `commands/` or config.jsonc. */
  reload(): void {
    this.#library.scan();
  }

  async run({ code, args, timeout }: Script, call: Call): Promise<unknown> {
    try {
      return await this.#pool.run(scriptProgram(code), { args }, call, timeout);
    } catch (thrown) {
      throw thrown instanceof Fault
        ? new TagalongError(thrown.code, explainScript(thrown))
        : thrown;
    }
  }

  async save(draft: Draft, signal: AbortSignal): Promise<string> {
    const { save } = await import("./save.ts");
    return await save({ core: this.core, home: this.home, library: this.#library }, draft, signal);
  }

  async close(): Promise<void> {
    await Promise.all([this.#library.close(), this.#pool.close()]);
  }

  #publish({ always = false } = {}): void {
    const before = this.#commands;
    const former = new Map([...before].map(([{ path }, { command }]) => [path, command]));
    this.#commands = new Map(this.#library.all.map((plugin) => {
      const loading = plugin.loading !== undefined;
      const known = before.get(plugin);
      if (known?.loading === loading) return [plugin, known];
      const command = plugin.description && !loading
        ? toCommand(
          plugin.name,
          plugin.description,
          (args, _, call) => this.#run(plugin, args, call),
        )
        : standIn(this.core, plugin, former.get(plugin.path));
      return [plugin, { command, loading }];
    }));
    const loaded = this.#library.all.filter((it) => it.description);
    this.#pool.keepOnly(new Set(loaded.map((it) => this.#program(it).key!)));
    const commands = [...this.#commands.values()].map(({ command }) => command);
    const old = new Set(former.values());
    if (!always && commands.length === old.size && commands.every((it) => old.has(it))) return;
    this.#refused = this.core.commands.replace("plugins", commands);
  }

  async #run(plugin: Plugin, args: Fields, call: Call): Promise<unknown> {
    try {
      const { callSeconds } = SANDBOX_LIMITS;
      const result = await this.#pool.run(this.#program(plugin), args, call, callSeconds);
      plugin.fault = undefined;
      return result;
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown;
      const message = plugin.explain(thrown);
      if (thrown.isOwn) plugin.fault = message;
      throw new TagalongError(thrown.code, thrown.isOwn ? message : thrown.message);
    }
  }

  #program(plugin: Plugin): Program {
    const { name, path, files, fingerprint } = plugin;
    const grant = this.config().plugins[name];
    const permissions = grant?.fingerprint === fingerprint ? toPermissions(grant, this.home) : {};
    const key = JSON.stringify([fingerprint, permissions]);
    return {
      key,
      entry: path,
      read: (file) => files.get(file)?.text,
      permissions,
      crashed: (fault) => plugin.fault = `${plugin.explain(fault)} (between calls)`,
    };
  }

  #withheldGrant(plugin: Plugin): string | undefined {
    const grants = this.config().plugins;
    if (!plugin.description || !Object.hasOwn(grants, plugin.name)) return;
    const { fingerprint } = grants[plugin.name];
    if (fingerprint === plugin.fingerprint) return;
    const cause = fingerprint ? "it has changed since" : "the grant has no fingerprint";
    return `${
      label(plugin.path)
    } runs without its grant: ${cause}. If you trust it as it is now, ` +
      `put "fingerprint": "${plugin.fingerprint}" in the grant in config.jsonc.`;
  }

  #clash(plugin: Plugin): string | undefined {
    const { name, path } = plugin;
    if (this.#refused.includes(this.#commands.get(plugin)!.command)) {
      const first = this.#library.all.find((it) => it.name === name)!;
      const holder = first === plugin ? "a built-in command" : label(first.path);
      return `${label(path)} is refused: ${holder} is named ${name}. Rename the file.`;
    }
    const game = this.core.games.all.find((it) => it.findAction(name));
    return game &&
      `${label(path)} hides the action ${name} of ${game.name} from run_command and from rules. ` +
        "Rename the file, unless that is what you want.";
  }
}
