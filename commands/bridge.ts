import type { Rules } from "../contingency/mod.ts";
import type { CommandDefinition, Context, z } from "../core/api.ts";
import type { Caller } from "../core/access/caller.ts";
import type { Call, Command } from "../core/calls/command.ts";
import type { Core } from "../core/core.ts";
import type { Action } from "../core/games/action.ts";
import type { Agents } from "./agents/agents.ts";
import type { Launcher } from "./launch/launcher.ts";
import type { Memory } from "./memory/memory.ts";
import type { Scripts } from "./scripts/scripts.ts";

/** The parts of the bridge, for the few commands that control or describe it. */
export interface Bridge {
  core: Core;
  rules: Rules;
  scripts: Scripts;
  agents: Agents;
  launcher: Launcher;
  memory: Memory;
  mind: { isSetUp: boolean };
  /** The player's `tools` setting. */
  tools: { drops(game: string, action: Action): boolean };
  problems(): Problems;
}

/** What is wrong in the player's files and set-up, one line each. */
export type Problems = Record<"config" | "rules" | "plugins" | "games" | "mind", string[]>;

export interface BridgeContext extends Context {
  bridge: Bridge;
  caller: Caller;
  /** The circumstances of this call, to hand on to whatever it runs. */
  scope: Call;
}

/** What only a built-in command can declare. */
export interface Traits extends Pick<Command, "needs" | "passesOn" | "relays" | "onlyWaits"> {
  /** Keys that it accepts, for prompts written for an older server, and does nothing with. */
  ignores?: string[];
}

export interface BridgeCommand<Input extends z.ZodRawShape = z.ZodRawShape>
  extends CommandDefinition<Input, BridgeContext>, Traits {
  /** Opens it to plugins and scripts, for a command that does not control the bridge. */
  scriptable?: boolean;
  /** Opens it to limited agents: it shows only what core/access/fog.ts lets through. */
  filtersFog?: boolean;
}

export function bridgeCommand<Input extends z.ZodRawShape = Record<never, never>>(
  definition: BridgeCommand<Input>,
): BridgeCommand<Input> & { usesBridge: true } {
  return { ...definition, usesBridge: true };
}

export type BuiltIn = (CommandDefinition & Traits) | BridgeCommand;
