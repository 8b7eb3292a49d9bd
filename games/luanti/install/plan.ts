import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { TagalongError } from "../../../lib/errors.ts";
import { saveWithBackup } from "../../../lib/files.ts";
import { type Machine, thisMachine } from "../../../lib/machine.ts";
import type { InstallOptions, InstallPlan } from "../../known_game.ts";
import { modFolder, modStateIn, removeMod, writeMod } from "./mod_folder.ts";
import { edited, withModSettings, withoutModSettings, withQuietChat } from "./settings.ts";
import { type SettingsFiles, settingsFilesOf } from "./settings_file.ts";
import { children, expectWorld, findWorlds } from "./worlds.ts";

const QUIT_FIRST =
  "Luanti rewrites its settings as it quits: if it is open, quit it and do this again.";

/** One change. `make` returns the path of its backup. */
interface Change {
  text: string;
  make(): string | undefined;
}

/** What installing or removing the mod takes. Nothing is written until the plan is applied. */
export function planInstall(
  world: string,
  { port, remove, config }: InstallOptions,
  machine: Machine = thisMachine(),
  etc?: string,
): InstallPlan {
  if (!(remove && existsSync(modFolder(world)))) expectWorld(world);
  const files: SettingsFiles = config ? { config } : settingsFilesOf(world, machine, etc);
  const changes = remove ? removal(world, files, machine) : installation(world, files, port);
  const next = files.isServer ? "Restart the server." : QUIT_FIRST;
  return {
    changes: changes.map(({ text }) => text),
    notes: [
      ...changes.length ? [next] : [],
      ...remove ? [] : [...proxyNote(machine), ...serverNote(files, port)],
    ],
    apply: () => changes.flatMap(({ make }) => make() ?? []),
  };
}

function installation(world: string, { config, isServer }: SettingsFiles, port: number): Change[] {
  const state = modStateIn(world);
  const text = `${state === "absent" ? "Install" : "Update"} the mod in ${modFolder(world)}`;
  const mod = state === "current" ? [] : [{ text, make: () => writeMod(world) }];
  if (!config) return mod;
  const edit = (it: string) => withModSettings(it, port, isServer);
  const quietens = edited(config, (it) => withQuietChat(it, isServer)) !== undefined;
  const purpose = "Let the mod reach Tagalong" +
    (quietens ? ", and stop Luanti from showing its own error messages in the chat" : "");
  const settings = settingsChange(config, purpose, edit);
  if (settings.length && !isWritable(config)) {
    const advice = `Have an administrator add this to it, then install again:\n${edit("").trim()}`;
    const problem = `Nothing was changed. Luanti reads ${config}, which you may not edit.`;
    throw new TagalongError("storage", `${problem} ${advice}`);
  }
  return [...mod, ...settings];
}

function removal(world: string, { config }: SettingsFiles, machine: Machine): Change[] {
  const text = `Remove the mod from ${modFolder(world)}`;
  const mod = modStateIn(world) === "absent" ? [] : [{ text, make: () => removeMod(world) }];
  const worlds = [...children(dirname(world)), ...findWorlds(machine).map(({ path }) => path)];
  const isNeeded = worlds.some((other) => other !== world && existsSync(modFolder(other)));
  if (!config || isNeeded || !isWritable(config)) return mod;
  return [
    ...mod,
    ...settingsChange(config, "Take back the settings that it needed", withoutModSettings),
  ];
}

function settingsChange(path: string, purpose: string, edit: (text: string) => string): Change[] {
  if (edited(path, edit) === undefined) return [];
  function make(): string | undefined {
    // Edited afresh, since Luanti may have saved while the player was reading the plan.
    const text = edited(path, edit);
    return text === undefined ? undefined : saveWithBackup(path, text);
  }
  return [{ text: `${purpose}, in ${path}`, make }];
}

/** A file is replaced whole, which takes the right to write in its folder. */
function isWritable(path: string): boolean {
  try {
    accessSync(dirname(path), constants.W_OK);
    return true;
  } catch {
    return !existsSync(dirname(path));
  }
}

function serverNote({ config, serverConfig }: SettingsFiles, port: number): string[] {
  const edit = (text: string) => withModSettings(text, port, true);
  if (!config) {
    return [`The mod cannot connect until the server's settings have:\n${edit("").trim()}`];
  }
  if (!serverConfig) return [];
  return [`If you run this world on a server, ${serverConfig} needs this too:\n${edit("").trim()}`];
}

function proxyNote({ env }: Machine): string[] {
  const proxy = ["http_proxy", "all_proxy", "ALL_PROXY"].find((name) => env[name]);
  const exempt = (env.no_proxy ?? env.NO_PROXY ?? "").split(/[,\s]+/);
  if (!proxy || ["*", "127.0.0.1", "localhost"].some((it) => exempt.includes(it))) return [];
  return [
    `The environment variable ${proxy} makes Luanti send the mod's requests to a proxy, where ` +
    "they cannot reach Tagalong. Add 127.0.0.1 to the environment variable no_proxy.",
  ];
}
