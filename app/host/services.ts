import { join } from "node:path";
import { Agents } from "../../commands/agents/agents.ts";
import type { Bridge, Problems } from "../../commands/bridge.ts";
import { bindAll, TOPICS } from "../../commands/mod.ts";
import { GAME_COMMANDS } from "../../games/commands.ts";
import { Rules } from "../../contingency/mod.ts";
import { Caller } from "../../core/access/caller.ts";
import { Core } from "../../core/core.ts";
import { TagalongError } from "../../lib/errors.ts";
import { answer } from "../../core/calls/reply.ts";
import { Turns } from "../../core/access/turns.ts";
import { type Config, readConfig } from "../home/config.ts";
import { DialledGames } from "../games/dialled.ts";
import { writeAtomically } from "../../lib/files.ts";
import { Roster } from "../home/agents.ts";
import { PinnedTools } from "../games/pinned_tools.ts";
import { Plugins } from "../plugins/mod.ts";
import { fileStore } from "../home/store.ts";
import { watchHome } from "../home/watch.ts";

/** Everything that a host runs behind its port, wired together and following the home folder. */
export class Parts implements Bridge {
  readonly core: Core;
  readonly roster: Roster;
  readonly agents: Agents;
  readonly scripts: Plugins;
  readonly rules: Rules;
  readonly launcher: DialledGames;
  readonly tools: PinnedTools;
  #config: Config;
  #configProblem?: string;
  #watchProblem?: string;
  #stopWatching?: () => void;

  constructor(readonly home: string, config: Config) {
    const core = this.core = new Core(fileStore(home));
    this.#config = config;
    this.roster = new Roster(config.agents);
    this.agents = new Agents(this.roster);
    core.commands.replace("built in", bindAll(this, TOPICS));
    this.scripts = new Plugins(core, home, () => this.#config);
    core.commands.replace("games", bindAll(this, GAME_COMMANDS));
    this.rules = new Rules(core, {
      folder: join(home, "rules"),
      save: writeAtomically,
      rightsOf: (agent) => this.roster.rightsOf(agent),
    });
    this.launcher = new DialledGames(core.games, core.store);
    this.tools = new PinnedTools(core);
    core.turns = config.turns && new Turns(config.turns, core.games.events);
    core.games.playerAsked.add((name) => answer(core, name, {}, { caller: Caller.player() }));
    this.#apply();
    this.#watch();
  }

  problems(): Problems {
    return {
      config: [this.#configProblem ?? [], this.#watchProblem ?? [], this.tools.problems].flat(),
      rules: this.rules.problems,
      plugins: this.scripts.problems,
      games: [
        ...this.launcher.problems,
        ...this.core.games.all.flatMap(({ name, problems }) =>
          problems.map((it) => `${name}: ${it}`)
        ),
        ...this.core.games.problems.values(),
      ],
    };
  }

  async close(): Promise<void> {
    this.#stopWatching?.();
    this.core.turns?.close();
    const { calls } = this.core;
    for (const { caller } of calls.running) calls.leave(caller, "the process that hosts it ended");
    this.rules.close();
    this.launcher.close();
    await this.scripts.close();
  }

  /** A system has only so many watchers, and games must not wait for one. */
  #watch(): void {
    try {
      this.#stopWatching = watchHome(this.home, {
        "config.jsonc": () => this.#reloadConfig(),
        commands: () => this.scripts.reload(),
        rules: () => this.rules.reload(),
      });
    } catch (error) {
      const cause = `Cannot watch ${this.home}: ${TagalongError.from(error).message}.`;
      this.#watchProblem = `${cause} Saved files take effect only after a restart.`;
    }
  }

  #apply(): void {
    this.core.allowed = this.#config.allow.map((name) => name.trim().toLowerCase());
    this.tools.configure(this.#config.tools);
    this.launcher.configure(this.#config);
  }

  #reloadConfig(): void {
    try {
      const next = readConfig(this.home);
      const { agents, turns, listen } = this.#config;
      const waits = JSON.stringify([agents, turns, listen]) !==
        JSON.stringify([next.agents, next.turns, next.listen]);
      this.#configProblem = waits
        ? "Changes to agents, turns and listen need a restart."
        : undefined;
      this.#config = { ...next, agents, turns, listen };
      this.#apply();
      this.scripts.reload();
    } catch (error) {
      this.#configProblem = `${TagalongError.from(error).message} The earlier settings stay.`;
    }
  }
}
