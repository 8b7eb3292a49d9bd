import { isDeepStrictEqual } from "node:util";
import { Agents } from "../../commands/agents/agents.ts";
import { bindAll } from "../../commands/bind.ts";
import type { Bridge, Problems } from "../../commands/bridge.ts";
import { TOPICS } from "../../commands/mod.ts";
import { Caller } from "../../core/access/caller.ts";
import { Turns } from "../../core/access/turns.ts";
import { Core } from "../../core/core.ts";
import { endWork, setStopped } from "../../core/orders/stop.ts";
import { GAME_COMMANDS } from "../../games/commands.ts";
import { TagalongError } from "../../lib/errors.ts";
import { Listeners } from "../../lib/listeners.ts";
import type { Store } from "../../lib/store.ts";
import { type Claim, Roster } from "../home/agents.ts";
import { CONFIG_NAME, type ConfigInForce } from "../home/config.ts";
import { HomeWatcher } from "../home/watch.ts";
import type { RunningService } from "./service.ts";
import { SERVICES } from "./services/mod.ts";
import type { Settings } from "./settings.ts";

/** Everything that a host runs behind its port, following the home folder. */
export class Services {
  readonly core: Core;
  readonly roster: Roster = new Roster();
  /** What commands are given. Each service adds its part as it starts. */
  readonly bridge: Bridge;
  readonly configured: Listeners = new Listeners();
  #config: ConfigInForce<Settings>;
  #listen?: string;
  #running: RunningService[] = [];
  #watcher?: HomeWatcher;
  #watchProblem?: string;

  constructor(config: ConfigInForce<Settings>, store: Store) {
    const core = this.core = new Core(store);
    const { roster } = this;
    const bridge = { core, agents: new Agents(roster), problems: () => this.problems() };
    this.bridge = bridge as Bridge;
    this.#config = config;
    this.#listen = config.current.listen;
    core.holds.dormant = true;
    core.commands.replace("built in", bindAll(this.bridge, TOPICS));
    core.commands.replace("games", bindAll(this.bridge, GAME_COMMANDS));
    core.games.playerAsked.add((command, game) => {
      setStopped(core, command === "stop", game);
      if (command === "stop") endWork(core, { caller: Caller.player() }, (it) => it === game);
    });
    this.#applyOwnSettings();
    const context = {
      bridge: this.bridge,
      home: config.home,
      roster,
      config: () => config.current,
    };
    for (const service of SERVICES) {
      const running = service.start(context);
      Object.assign(bridge, running.offers);
      this.#running.push(running);
    }
    this.#watch();
  }

  callerFor(claim: Claim): Caller {
    // A file that never loaded may be the very one that limits this agent.
    if (this.#config.isUnknown && !claim.player) throw this.#config.error;
    return this.roster.callerFor(claim);
  }

  reloadConfig(): void {
    if (!this.#config.reload()) return;
    this.#applyOwnSettings();
    for (const service of this.#running) service.configure?.();
    this.configured.tell();
  }

  problems(): Problems {
    const { games, holds } = this.core;
    const needsRestart = this.#config.current.listen !== this.#listen;
    const own: Problems = {
      config: [
        this.#config.problems,
        this.#watchProblem ?? holds.unsaved ?? [],
        needsRestart ? 'The change to "listen" needs a restart.' : [],
      ].flat(),
      rules: [],
      plugins: [],
      games: [
        ...games.all.flatMap(({ name, problems }) => problems.map((it) => `${name}: ${it}`)),
        ...games.problems.values(),
      ],
      mind: [],
    };
    for (
      const [subject, lines] of this.#running.flatMap((it) => Object.entries(it.problems?.() ?? {}))
    ) {
      own[subject as keyof Problems].push(...lines);
    }
    return own;
  }

  async close(): Promise<void> {
    this.#watcher?.close();
    this.#config.close();
    this.core.close();
    await Promise.all(this.#running.toReversed().map((service) => service.close?.()));
  }

  finished(): Promise<unknown> {
    return Promise.all(this.#running.map((service) => service.finished?.()));
  }

  #applyOwnSettings(): void {
    const { core } = this;
    const { allow, agents, turns } = this.#config.current;
    this.#config.remember();
    core.allowed = allow.map((name) => name.trim().toLowerCase());
    this.roster.configure(agents);
    if (isDeepStrictEqual(turns, core.turns?.settings)) return;
    core.turns?.close();
    core.turns = turns && new Turns(turns, core.games.events);
  }

  /** A system has only so many watchers, and games must not wait for one. */
  #watch(): void {
    const { home } = this.#config;
    try {
      this.#watcher = new HomeWatcher(home, [
        { name: CONFIG_NAME, changed: () => this.reloadConfig() },
        ...this.#running.flatMap(({ watches = [] }) => watches),
      ]);
    } catch (error) {
      const cause = `Cannot watch ${home}: ${TagalongError.from(error).message}.`;
      this.#watchProblem = `${cause} Saved files take effect only after a restart.`;
    }
  }
}
