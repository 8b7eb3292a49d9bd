import { isDeepStrictEqual } from "node:util";
import { KNOWN_GAMES } from "../../games/mod.ts";
import { convert } from "../../lib/convert.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { saveWithBackup, writeAtomically } from "../../lib/files.ts";
import type { Fields } from "../../lib/json.ts";
import { setValue } from "../../lib/jsonc_edit.ts";
import { readArguments } from "../../lib/validate.ts";
import type { DialLink } from "../../links/dial.ts";
import { configPath } from "../home/config.ts";
import { configText } from "../home/edit_config.ts";
import { readConfig } from "../host/settings.ts";
import { VERSION } from "../version.ts";
import { entryReader, kindOf, loadLink, spelledIn } from "./entry.ts";

const ANY_CASE = { anyCase: true };

export interface Search {
  kind: string;
  /** Settings to merge into the entry. */
  typed: Fields;
  named?: string;
  /** Throws if the game that was found, which has these actions, is not the one wanted. */
  expect?(actions: string[]): void;
  /** Sets aside what the entry says of where its game is. A backup of the file is kept. */
  afresh?: boolean;
  /** Once it aborts, nothing is saved. */
  signal?: AbortSignal;
}

/**
 * Finds a running game and writes its entry, which a running host then picks up by itself.
 * `found` is what the search added, and is absent for a game that is yet to be launched.
 */
export async function connectGame(
  home: string,
  { kind, typed, named, expect, afresh, signal }: Search,
): Promise<{ name: string; found?: Fields }> {
  const link = await loadLink(kind);
  const { games } = readConfig(home);
  const chosen = named ?? soleEntry(games, kind);
  let name = chosen ?? kind;
  if (Object.hasOwn(games, name) && kindOf(games[name]) !== kind) {
    const cause = `${quote(name)} already uses the link ${quote(kindOf(games[name]))}.`;
    throw new TagalongError("bad_arguments", `${cause} Choose another name with --name.`);
  }

  const reader = entryReader(link);
  readArguments(reader, "connect", { ...typed, link: kind });
  const tidy = (entry: Fields = {}): Fields => convert(reader.schema, entry, []) as Fields;
  const settingsOf = (entry: Fields): Fields =>
    readArguments(reader, `the entry ${quote(name)}`, entry).settings;
  const dropped = afresh ? Object.keys(link.settings) : [];
  const kept = Object.entries(tidy(games[name])).filter(([key]) => !dropped.includes(key));
  const given: Fields = { link: kind, ...Object.fromEntries(kept), ...tidy(typed) };
  const settings = settingsOf(given);
  // A game that Tagalong is to launch need not be running yet.
  const found = await link.discover(settings, VERSION).catch((error) => {
    if (!given.launch || afresh) throw error;
    return undefined;
  });
  const entry = { ...given, ...settings, ...found };
  const actions = (): Promise<string[]> => actionsOf(link, name, settingsOf(entry));
  if (found && expect) expect(await actions());
  const known = found && !chosen ? await recognizedName(kind, actions) : undefined;
  if (known && !Object.hasOwn(games, known)) name = known;
  signal?.throwIfAborted();
  // Under a new name, a game that has an entry already would be dialled twice.
  const twin = Object.keys(games).find((it) => isDeepStrictEqual(tidy(games[it]), entry));
  if (twin && expect && !Object.hasOwn(games, name)) return { name: twin, found };
  saveEntry(home, name, entry, dropped);
  return { name, found };
}

/** Takes a game's entry out of the config, of which a backup is kept. */
export function forgetGame(home: string, name: string): void {
  if (!Object.hasOwn(readConfig(home).games, name)) return;
  saveWithBackup(
    configPath(home),
    setValue(configText(home), ["games", name], undefined, ANY_CASE),
  );
}

/** Where a link serves many games, the name that the dashboard would give the one that was found. */
async function recognizedName(
  kind: string,
  actions: () => Promise<string[]>,
): Promise<string | undefined> {
  const known = KNOWN_GAMES.filter(({ connect }) => connect?.link === kind && connect.recognizes);
  const offered = known.length ? await actions().catch(() => []) : [];
  return known.find(({ connect }) => connect!.recognizes!(offered))?.name;
}

/** Connects only until the game has said what it can do. */
function actionsOf(link: DialLink, name: string, settings: Fields): Promise<string[]> {
  const enough = new AbortController();
  return new Promise((resolve, reject) => {
    link.connect({
      name,
      settings,
      version: VERSION,
      signal: enough.signal,
      add({ actions }): never {
        resolve(actions.map((it) => it.name));
        enough.abort();
        throw enough.signal.reason;
      },
    }).then(() => resolve([]), reject);
  });
}

/** Connecting again updates the link's one entry, rather than dial the same game twice. */
function soleEntry(games: Record<string, Fields>, kind: string): string | undefined {
  const names = Object.keys(games).filter((name) => kindOf(games[name]) === kind);
  if (names.length <= 1) return names[0];
  const advice = `Choose one with tagalong connect --name: ${names.join(", ")}.`;
  throw new TagalongError("bad_arguments", `Several games use ${kind}. ${advice}`);
}

/** Edits only the keys that differ, so that comments and layout stay. */
function saveEntry(home: string, name: string, entry: Fields, dropped: string[]): void {
  const path = configPath(home);
  const before = readConfig(home).games[name] ?? {};
  let text = configText(home);
  for (const key of new Set([...Object.keys(entry), ...dropped])) {
    if (isDeepStrictEqual(before[spelledIn(before, key)], entry[key])) continue;
    text = setValue(text, ["games", name, key], entry[key], ANY_CASE);
  }
  if (dropped.length) saveWithBackup(path, text);
  else writeAtomically(path, text);
}
