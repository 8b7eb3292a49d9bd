import { existsSync } from "node:fs";
import { didYouMean, quote, TagalongError } from "../lib/errors.ts";
import { typedPath } from "../lib/machine.ts";
import type { InstallTarget } from "./known_game.ts";

/** The folder that the player named or gave, or else the only one that was found. */
export function chooseTarget(
  given: string | undefined,
  found: Pick<InstallTarget, "name" | "path">[],
  noun: string,
): string {
  const named = found.filter(({ name }) =>
    given === undefined || name.toLowerCase() === given.toLowerCase()
  );
  const path = given && typedPath(given);
  if (path && found.some((it) => it.path === path)) return path;
  if (named.length === 1) return named[0].path;
  if (path && existsSync(path)) return path;
  const list = (named.length ? named : found).map(({ path }) => `\n  ${path}`).join("");
  const hint = given ? didYouMean(given, found.map(({ name }) => name)) : "";
  const problem = named.length
    ? `Choose a ${noun} by its folder:`
    : given === undefined
    ? `Found no ${noun}. Give its folder.`
    : `There is no ${noun} or folder ${quote(given, 300)}.${hint}`;
  throw new TagalongError("bad_arguments", problem + list);
}
