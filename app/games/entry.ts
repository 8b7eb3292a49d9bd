import { z } from "zod";
import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Watch } from "../../core/games/link.ts";
import { type Reader, zodReader } from "../../lib/validate.ts";
import type { DialLink } from "../../links/dial.ts";
import { LINKS } from "../../links/mod.ts";
import type { Config } from "../home/config.ts";
import { LAUNCH, type Launch } from "./launch_settings.ts";

const WATCHES = z.record(
  z.string(),
  z.object({
    action: z.string(),
    parameters: z.record(z.string(), z.unknown()).optional(),
    every: z.number().min(0.05).max(3600).optional(),
  }),
).default({});

export type { Program } from "./launch_settings.ts";

export type GamesConfig = Config<{ games: Record<string, Fields> }>;

/** One of the `games` of config.jsonc. */
export interface GameEntry {
  link: DialLink;
  settings: Fields;
  watches: Record<string, Watch>;
  launch?: Launch;
}

export async function loadLink(kind: string): Promise<DialLink> {
  const known = Object.keys(LINKS);
  if (known.includes(kind.toLowerCase())) return (await LINKS[kind.toLowerCase()]()).default;
  const hint = (kind && didYouMean(kind, known)) || ` Links: ${known.join(", ")}.`;
  throw new TagalongError("bad_arguments", `no link is named ${quote(kind)}.${hint}`);
}

export function entryReader(link: DialLink): Reader<GameEntry> {
  const common = { link: z.string(), watches: WATCHES, launch: LAUNCH.optional() };
  return zodReader(
    z.object({ ...link.settings, ...common })
      .transform(({ link: _, watches, launch, ...settings }) => (
        { link, settings, watches, launch }
      )),
  );
}

/** A key as the player spelled it, in any letter case. */
export function spelledIn(fields: Fields, key: string): string {
  return Object.keys(fields).find((it) => it.toLowerCase() === key.toLowerCase()) ?? key;
}

export function kindOf(entry: Fields): string {
  return String(entry[spelledIn(entry, "link")] ?? "").toLowerCase();
}

/** An entry checked by its link, or an error that points into the file. */
export async function readGameEntry(
  { file, games }: GamesConfig,
  name: string,
): Promise<GameEntry> {
  const link = await loadLink(kindOf(games[name])).catch(({ message }) => {
    throw file.error({ path: ["games", name, "link"], message });
  });
  const { value, problems: [problem] } = entryReader(link).read(games[name]);
  if (problem) throw file.error({ ...problem, path: ["games", name, ...problem.path] });
  return value;
}
