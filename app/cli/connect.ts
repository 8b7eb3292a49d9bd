import { existsSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { applyEdits, modify, parse } from "jsonc-parser";
import { z } from "zod";
import { convert } from "../../core/convert.ts";
import { quote, TagalongError } from "../../core/errors.ts";
import type { Fields } from "../../core/json.ts";
import { JsoncFile } from "../../core/jsonc.ts";
import { readArguments, zodReader } from "../../core/validate.ts";
import { LINKS } from "../../links/mod.ts";
import { configPath, readConfig } from "../config.ts";
import { homeFolder } from "../environment.ts";
import { readIfPresent, writeAtomically } from "../files.ts";
import { entryReader, kindOf, loadLink, spelledIn } from "../game_entry.ts";
import { VERSION } from "../version.ts";

/** Finds a running game and writes its entry, which a running host then picks up by itself. */
export default async function connect(args: string[]): Promise<void> {
  const { kind, typed, named } = readCommandLine(args);
  const link = await loadLink(kind);
  const home = homeFolder();
  const { games } = readConfig(home);
  const name = named ?? defaultName(games, kind);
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
  });

  const path = configPath(home);
  saveEntry(path, name, { ...given, ...found });
  const news = Object.entries(found ?? {}).filter(([key, value]) => value && key !== "token");
  if (found) console.log("Found the game.");
  for (const [key, value] of news) console.log(`  ${key}: ${JSON.stringify(value)}`);
  console.log(`Saved ${quote(name)} in ${path}.`);
  console.log("Tagalong connects to it whenever both are running.");
}

function readCommandLine(args: string[]): { kind: string; typed: Fields; named?: string } {
  const options = { name: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [kind, json = "", ...extra] = positionals;
  if (!kind || extra.length) {
    const links = Object.keys(LINKS).join(", ");
    const usage = `Give a link (${links}), then at most one JSON object of its settings.`;
    throw new TagalongError("bad_arguments", usage);
  }
  if (values.name !== undefined && !/^[a-z][\w-]{0,31}$/i.test(values.name)) {
    const rule = "a letter, then up to 31 letters, digits, _ or -";
    throw new TagalongError("bad_arguments", `--name must be ${rule}.`);
  }
  const typed = new JsoncFile("JSON", json).read(zodReader(z.record(z.string(), z.unknown())));
  return { kind: kind.toLowerCase(), typed, named: values.name };
}

/** Connecting again updates the link's one entry, rather than dial the same game twice. */
function defaultName(games: Record<string, Fields>, kind: string): string {
  const names = Object.keys(games).filter((name) => kindOf(games[name]) === kind);
  if (names.length <= 1) return names[0] ?? kind;
  const advice = `Choose one with --name: ${names.join(", ")}.`;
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
