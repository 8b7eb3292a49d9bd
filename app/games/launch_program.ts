import { resolve } from "node:path";
import type { LaunchChoices } from "../../commands/launch/launcher.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Machine, thisMachine } from "../../lib/machine.ts";
import { openerFor } from "../../lib/opener.ts";
import { steamFolder } from "../../lib/steam.ts";
import type { Launch, Program } from "./launch_settings.ts";

type Addition = Pick<Program, "args" | "env">;

/** What to run for a launch with a caller's choices, which are all among the player's own. */
export function programFor(
  launch: Launch,
  { profile: name = launch.default_profile, inputs = {} }: LaunchChoices,
  machine: Machine = thisMachine(),
): Program {
  const profile = name === undefined ? undefined : named(launch.profiles, name, "profile");
  const chosen = Object.entries(inputs).map(([name, value]) => additionFor(launch, name, value));
  if (!launch.command) return throughStore(launch, machine);
  const additions = [launch, profile ?? [], chosen].flat();
  const program = {
    command: launch.command,
    args: additions.flatMap(({ args }) => args),
    env: Object.assign({}, ...additions.map(({ env }) => env)),
    cwd: profile?.cwd ?? launch.cwd,
  };
  return launch.steam ? inSteamFolder(program, launch.steam, machine) : program;
}

function throughStore({ steam, epic }: Launch, { os }: Machine): Program {
  const address = steam
    ? `steam://rungameid/${steam}`
    : `com.epicgames.launcher://apps/${epic}?action=launch&silent=true`;
  const [command, ...args] = openerFor(address, os);
  return { command, args, env: {} };
}

/** Without these variables the game has Steam start it again, and loses its arguments. */
function inSteamFolder(program: Program, id: number, machine: Machine): Program {
  const folder = steamFolder(id, machine);
  if (!folder) {
    const advice = 'Install it, or give the whole path as "command" and leave out "steam".';
    throw new TagalongError("failed", `No Steam library here has the game ${id}. ${advice}`);
  }
  const env = { SteamAppId: `${id}`, SteamGameId: `${id}`, ...program.env };
  return { ...program, command: resolve(folder, program.command), env };
}

function additionFor(launch: Launch, name: string, value: unknown): Addition {
  const { args, env, values } = named(launch.inputs, name, "input");
  const text = String(value);
  const allowed = values ?? ["true", "false"];
  if (!allowed.includes(text)) {
    const cause = `The input ${quote(name)} takes one of ${quote(allowed, 500)}`;
    throw new TagalongError("bad_arguments", `${cause}, not ${quote(value)}.`);
  }
  if (!values && text === "false") return { args: [], env: {} };
  const fill = (template: string): string => template.replaceAll("${value}", () => text);
  return {
    args: args.map(fill),
    env: Object.fromEntries(Object.entries(env).map(([key, template]) => [key, fill(template)])),
  };
}

function named<T>(all: Record<string, T>, name: string, noun: string): T {
  if (Object.hasOwn(all, name)) return all[name];
  const known = Object.keys(all).join(", ") || "none";
  throw new TagalongError("bad_arguments", `There is no ${noun} ${quote(name)}. It has: ${known}.`);
}
