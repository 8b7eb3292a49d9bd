/** A subcommand. It returns its exit code, or nothing for 0, and throws to fail. */
type Verb = (args: string[]) => Promise<number | void> | number | void;

interface Entry {
  usage?: string;
  /** Absent for a subcommand that only Tagalong itself runs. */
  summary?: string;
  example?: string;
  /** Loaded on use, so that no subcommand starts slower for the others. */
  load(): Promise<{ default: Verb }>;
}

export const VERBS: Record<string, Entry> = {
  mcp: {
    usage: "[--agent NAME] [--read-only]",
    summary: "Serve an AI client over stdio. Clients start this themselves.",
    load: () => import("./mcp.ts"),
  },
  serve: {
    usage: "[--demo] [--record FILE]",
    summary: "Host games and run rules, with no AI needed.",
    example: "serve --demo",
    load: () => import("./serve.ts"),
  },
  setup: {
    usage: "[CLIENT…] [--remove] [--dry-run] [--yes]",
    summary: "Register Tagalong with the AI clients that are installed, showing each change first.",
    example: "setup claude-desktop",
    load: () => import("./setup.ts"),
  },
  doctor: {
    summary:
      "Check the config, clients, mods, port, rules, plugins and games, and say how to fix each.",
    load: () => import("./doctor.ts"),
  },
  status: {
    summary: "Show the games, their orders and any problems.",
    load: async () => ({ default: (await import("./as_player.ts")).asPlayer("status") }),
  },
  stop: {
    summary: "Cancel what is running. No AI, script or rule changes a game until you resume.",
    load: async () => ({ default: (await import("./as_player.ts")).asPlayer("stop") }),
  },
  resume: {
    summary: "Let AIs and rules act again, after a stop.",
    load: async () => ({ default: (await import("./as_player.ts")).asPlayer("resume") }),
  },
  demo: {
    summary: "Watch an MCP client play the demo game, and a rule heal its companion.",
    load: () => import("./demo.ts"),
  },
  call: {
    usage:
      "NAME|SCRIPT.ts [JSON|-|KEY=VALUE…] [--json] [--game NAME] [--report FILE] [--agent NAME] [--read-only]",
    summary: "Run any command or action.",
    example: 'call move_to \'{"x": 12, "y": 3}\'',
    load: () => import("./call.ts"),
  },
  rules: {
    usage: "check [FILE…] | test RECORDING [FILE…] | starter [GAME]",
    summary: "Validate rule files, replay a recording against them, or install the starter pack.",
    example: "rules test evening.jsonl",
    load: () => import("./rules.ts"),
  },
  new: {
    usage: "command NAME",
    summary: "Write a working command file into the home folder.",
    example: "new command patch_up",
    load: () => import("./new.ts"),
  },
  "install-mod": {
    usage: "GAME [--world NAME|DIR | --game DIR] [--config FILE] [--remove]",
    summary:
      "Install the companion mod in a game or a world. With no GAME, it names those it knows.",
    load: () => import("./install_mod.ts"),
  },
  connect: {
    usage: "LINK [JSON] [--name NAME]",
    summary: "Find a running game and write its entry into config.jsonc.",
    example: "connect gabp",
    load: () => import("./connect.ts"),
  },
  "check-mod": {
    usage: "[--changes]",
    summary: "Check a mod of your own against the native protocol.",
    load: () => import("./check_mod.ts"),
  },
  sandbox: {
    load: () => import("./sandbox.ts"),
  },
};
