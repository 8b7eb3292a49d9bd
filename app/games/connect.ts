import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, parse } from "jsonc-parser";
import { convert } from "../../lib/convert.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { readArguments } from "../../lib/validate.ts";
import { configPath } from "../home/config.ts";
import { readConfig } from "../host/settings.ts";
import { readIfPresent, writeAtomically } from "../../lib/files.ts";
import { entryReader, kindOf, loadLink, spelledIn } from "./entry.ts";
import { VERSION } from "../version.ts";

export interface Search {
  kind: string;
  /** Settings to merge into the entry. */
  typed: Fields;
  named?: string;
  /** The name for the link's first entry. */
  firstName?: string;
}

/**
 * Finds a running game and writes its entry, which a running host then picks up by itself.
 * `found` is what the search added, and is absent for a game that is yet to be launched.
 */
export async function connectGame(
  home: string,
  { kind, typed, named, firstName = kind }: Search,
): Promise<{ name: string; found?: Fields }> {
  const link = await loadLink(kind);
  const { games } = readConfig(home);
  const name = named ?? soleEntry(games, kind) ?? firstName;
  if (Object.hasOwn(games, name) && kindOf(games[name]) !== kind) {
    const cause = `${quote(name)} already uses the link ${quote(kindOf(games[name]))}.`;
    throw new TagalongError("bad_arguments", `${cause} Choose another name with --name.`);
  }

  const reader = entryReader(link);
  readArguments(reader, "connect", { ...typed, link: kind });
  const tidy = (entry: Fields = {}): Fields => convert(reader.schema, entry, []) as Fields;
  const given = { link: kind, ...tidy(games[name]), ...tidy(typed) };
  const { settings, launch } = readArguments(reader, `the entry ${quote(name)}`, given);
  // A game that Tagalong is to launch need not be running yet.
  const found = await link.discover(settings, VERSION).catch((error) => {
    if (!launch) throw error;
    return undefined;
  });
  saveEntry(configPath(home), name, { ...given, ...settings, ...found });
  return { name, found };
}

/** Connecting again updates the link's one entry, rather than dial the same game twice. */
function soleEntry(games: Record<string, Fields>, kind: string): string | undefined {
  const names = Object.keys(games).filter((name) => kindOf(games[name]) === kind);
  if (names.length <= 1) return names[0];
  const advice = `Choose one with tagalong connect --name: ${names.join(", ")}.`;
  throw new TagalongError("bad_arguments", `Several games use ${kind}. ${advice}`);
}

/** Edits only the keys that differ, so that comments and layout stay. */
function saveEntry(path: string, name: string, entry: Fields): void {
  let text = new TextDecoder().decode(readIfPresent(path));
  // The editor would put a new object on the line of a last comment, or ahead of the first.
  if (parse(text) === undefined) text = `${text}${text && "\n"}{}\n`;
  const root: Fields = parse(text);
  const games = spelledIn(root, "games");
  const before = (root[games] as Record<string, Fields> | undefined)?.[name] ?? {};
  const formattingOptions = { insertSpaces: !/^\t/m.test(text), tabSize: 2 };
  for (const [key, value] of Object.entries(entry)) {
    const spelled = spelledIn(before, key);
    if (value === undefined || isDeepStrictEqual(before[spelled], value)) continue;
    text = applyEdits(text, modify(text, [games, name, spelled], value, { formattingOptions }));
  }
  writeAtomically(existsSync(path) ? Deno.realPathSync(path) : path, text);
}
