import { TagalongError } from "../../lib/errors.ts";
import { existsSync } from "../../lib/exists.ts";
import { saveWithBackup } from "../../lib/files.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import { type Machine, thisMachine } from "../../lib/machine.ts";
import { DEFAULT_PORT } from "../../links/long_poll/port.ts";
import { selfCommand } from "../executable.ts";
import type { Place } from "../home/place.ts";
import { type Client, CLIENTS, NAME, type Server } from "./clients.ts";
import { switchedOn, updatedEntry } from "./entry.ts";
import { isSame, SettingsFile } from "./settings_file.ts";

/** What setup would do to one client's file. */
export interface Change {
  client: Client;
  path: string;
  /** "enable": the entry is right, but switched off. "skip": `problem` says what is in the way. */
  action: "add" | "update" | "enable" | "remove" | "none" | "skip";
  /** Whether the file has an entry for Tagalong now. */
  hasEntry: boolean;
  /** The entry that is written, or removed. */
  entry?: Fields;
  /** One or more sentences about the file, the last without its full stop. */
  problem?: string;
  /** Makes the change, and returns the path of the backup if there was a file to back up. */
  apply(): string | undefined;
}

export interface PlanOptions {
  remove?: boolean;
  machine?: Machine;
}

/** A change for each client that is installed. Nothing is written until one is applied. */
export function planSetup({ home, port }: Place, options: PlanOptions = {}): Change[] {
  const { remove, machine = thisMachine() } = options;
  // Clients filter the environment, and without APPDATA or XDG_* we would find another home.
  const env = { TAGALONG_HOME: home, ...port !== DEFAULT_PORT && { TAGALONG_PORT: `${port}` } };
  const server = remove ? undefined : { command: selfCommand("mcp"), env, port };
  return CLIENTS.flatMap((client) => {
    // Where files are merged, a second entry would be mixed with the first.
    const registered = client.mergedFiles?.(machine).filter((path) => hasEntry(client, path));
    const paths = registered?.length ? registered : client.files(machine);
    return paths.map((path) => planChange(client, path, server));
  });
}

function planChange(client: Client, path: string, server?: Server): Change {
  function apply(): string | undefined {
    // Edited afresh, since the client may have saved while the player was reading the plan.
    const { text } = edit(client, path, server);
    return text === undefined ? undefined : saveWithBackup(path, text);
  }
  const idle = { client, path, apply: (): undefined => {} };
  try {
    const { text, ...outline } = edit(client, path, server);
    return { ...idle, ...outline, ...text !== undefined && { apply } };
  } catch (error) {
    const problem = TagalongError.from(error).message.replace(/\.$/, "");
    return { ...idle, action: "skip", hasEntry: hasEntry(client, path), problem };
  }
}

type Edit = Pick<Change, "action" | "entry" | "hasEntry"> & { text?: string };

function edit(client: Client, path: string, server?: Server): Edit {
  const file = new SettingsFile(path);
  const { keys, old } = findEntry(client, file.settings);
  const hasEntry = old !== undefined;
  if (!server) {
    if (!old) return { action: "none", hasEntry };
    return { action: "remove", hasEntry, entry: old, text: file.withEntry(keys) };
  }
  const updated = updatedEntry(client, server, old);
  const entry = switchedOn(updated);
  if (isSame(old, entry)) {
    const obstacle = client.obstacle?.(path, file.settings);
    if (obstacle) throw new Error(obstacle);
    return { action: "none", hasEntry, entry };
  }
  const action = !old ? "add" : isSame(old, updated) ? "enable" : "update";
  return { action, hasEntry, entry, text: file.withEntry(keys, entry) };
}

function findEntry(client: Client, settings: Fields): { keys: string[]; old?: Fields } {
  const section = client.section(settings);
  const names = Object.keys(readPath(settings, section) ?? {});
  const name = [NAME, ...names].find((it) => names.includes(it) && it.toLowerCase() === NAME);
  const keys = [...section, name ?? NAME];
  const old = readPath(settings, keys);
  return { keys, old: isFields(old) ? old : undefined };
}

function hasEntry(client: Client, path: string): boolean {
  try {
    return existsSync(path) && !!findEntry(client, new SettingsFile(path).settings).old;
  } catch {
    return false;
  }
}
