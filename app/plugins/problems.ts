/** What `status` says of plugins that loaded, yet may not do what the player expects. */
import { lackedBy } from "../../core/calls/catalogue.ts";
import type { Command } from "../../core/calls/command.ts";
import type { Game } from "../../core/games/game.ts";
import { didYouMean, quote } from "../../lib/errors.ts";
import { label } from "./folder.ts";
import type { Grants } from "./grants.ts";
import type { Plugin } from "./plugin.ts";

/** For a plugin that was refused. `all` is in order of precedence. */
export function nameTaken(plugin: Plugin, all: Plugin[]): string {
  const { name, path } = plugin;
  const first = all.find((it) => it.name === name)!;
  const owner = first === plugin ? "a built-in command" : label(first.path);
  return `${label(path)} is refused: ${owner} is named ${name}. Rename the file.`;
}

/** A plugin that requires the action of its own name wraps it on purpose. */
export function hiddenAction(
  { name, path }: Plugin,
  command: Command,
  games: Game[],
): string | undefined {
  const game = games.find((it) => it.findAction(name) && !lackedBy(it, command).length);
  if (!game || command.requires?.flat().includes(name)) return;
  return `${label(path)} hides the action ${name} of ${game.name} from run_command and from ` +
    `rules. Rename the file, or if that is what you want, give it requires: [${quote(name)}].`;
}

export function withheldGrant(plugin: Plugin, grants: Grants): string | undefined {
  if (!plugin.description || !Object.hasOwn(grants, plugin.name)) return;
  const { fingerprint } = grants[plugin.name];
  if (fingerprint === plugin.fingerprint) return;
  const cause = fingerprint ? "it has changed since" : "the grant has no fingerprint";
  const advice = `put "fingerprint": "${plugin.fingerprint}" in the grant in config.jsonc`;
  return `${label(plugin.path)} runs without its grant: ${cause}. ` +
    `If you trust it as it is now, ${advice}.`;
}

export function unusedGrants(plugins: Plugin[], grants: Grants): string[] {
  const names = plugins.map(({ name }) => name);
  return Object.keys(grants).filter((name) => !names.includes(name)).map((name) =>
    `config.jsonc has a grant for ${quote(name)}, which is no plugin.${didYouMean(name, names)}`
  );
}
