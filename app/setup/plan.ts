import { homedir } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { TagalongError } from "../../lib/errors.ts";
import { type Fields, readPath } from "../../lib/json.ts";
import { mergePatch, removePath } from "../../core/games/state.ts";
import { DEFAULT_PORT } from "../../links/long_poll/port.ts";
import type { Place } from "../home/place.ts";
import { selfCommand } from "../executable.ts";
import { readIfPresent, saveWithBackup } from "../../lib/files.ts";
import { type Client, CLIENTS, type Launch } from "./clients.ts";
import type { Machine } from "../../lib/machine.ts";
import { formatOf } from "./formats.ts";

const NAME = "tagalong";

/** What setup would do to one client's file. */
export interface Change {
  client: Client;
  path: string;
  action: "add" | "update" | "remove" | "none" | "skip";
  /** The entry that is written, or removed. */
  entry?: Fields;
  /** Why the file is skipped. */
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
  const { remove, machine = { os: Deno.build.os, user: homedir(), env: Deno.env.toObject() } } =
    options;
  // Clients filter the environment, and without APPDATA or XDG_* we would find another home.
  const env = { TAGALONG_HOME: home, ...port !== DEFAULT_PORT && { TAGALONG_PORT: `${port}` } };
  const launch = remove ? undefined : { command: selfCommand("mcp"), env };
  return CLIENTS.flatMap((client) =>
    client.files(machine).map((path): Change => {
      const idle = { client, path, apply: (): undefined => {} };
      try {
        const { action, entry } = edit(client, path, launch);
        if (action === "none") return { ...idle, action, entry };
        // Edited afresh, since the client may have saved while the player was reading the plan.
        return {
          client,
          path,
          action,
          entry,
          apply: () => saveWithBackup(path, edit(client, path, launch).text),
        };
      } catch (error) {
        return {
          ...idle,
          action: "skip",
          problem: TagalongError.from(error).message.split("\n")[0],
        };
      }
    })
  );
}

function edit(
  client: Client,
  path: string,
  launch?: Launch,
): Pick<Change, "action" | "entry"> & { text: string } {
  const format = formatOf(path);
  const before = new TextDecoder("utf-8", { fatal: true }).decode(readIfPresent(path));
  const settings = format.read(before);
  const keys = [...client.section(settings), NAME];
  const old = readPath(settings, keys) as Fields | undefined;
  const entry = launch && entryFor(client, launch, old);
  if (same(old, entry)) return { action: "none", entry, text: before };

  const text = format.write(before, keys, entry);
  const written = format.read(text);
  const others = (all: Fields): Fields => withoutEmpty(removePath(all, keys), keys.slice(0, -1));
  if (!same(readPath(written, keys), entry) || !same(others(written), others(settings))) {
    throw new Error("it is laid out in a way that cannot be edited safely");
  }
  return { action: !entry ? "remove" : old ? "update" : "add", entry: entry ?? old, text };
}

/** What the player added to an earlier entry stays, `--read-only` above all. */
function entryFor(client: Client, { command, env }: Launch, old: Fields = {}): Fields {
  const misread = [...command, ...Object.values(env)].find((it) =>
    client.expands?.test(String(it))
  );
  if (misread) {
    throw new Error(`it would read part of ${misread} as a variable; use another folder`);
  }
  const words = [old.command, old.args].flat().filter((word) => typeof word === "string");
  const flags = words.includes("mcp") ? words.slice(words.indexOf("mcp") + 1) : [];
  return mergePatch(old, client.entry({ command: [...command, ...flags], env }));
}

/** A section that holds nothing says the same as no section. */
function withoutEmpty(settings: Fields, section: string[]): Fields {
  return Object.keys(readPath(settings, section) ?? {}).length
    ? settings
    : removePath(settings, section);
}

function same(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(structuredClone(a), structuredClone(b));
}
