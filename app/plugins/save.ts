import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Draft } from "../../commands/scripts/scripts.ts";
import type { Core } from "../../core/core.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { writeAtomically } from "../../lib/files.ts";
import { Folder, label, NAME, NAME_RULE, toPluginFile } from "./folder.ts";
import type { Library } from "./library.ts";
import { loadAlone } from "./loader.ts";
import { Plugin } from "./plugin.ts";
import { commandFile } from "./script.ts";

const SUBFOLDER = "saved";
/** So that a model that saves in a loop cannot fill the disk. */
const MAX_SAVED = 500;

/** Writes a draft as a command file, once it is known to load. Returns the file's name. */
export async function save(
  { core, home, library }: { core: Core; home: string; library: Library },
  draft: Draft,
  signal: AbortSignal,
): Promise<string> {
  const { name } = draft;
  if (!NAME.test(name)) throw new TagalongError("bad_arguments", `${quote(name)}: ${NAME_RULE}`);
  const path = `${SUBFOLDER}/${name}.ts`;
  const file = toPluginFile(withChecksum(commandFile(draft)));
  const plugin = new Plugin(path, [[path, file]]);
  await loadAlone(plugin, home, signal);
  signal.throwIfAborted();
  if (plugin.problem) throw new TagalongError("bad_arguments", `Not saved. ${plugin.problem}`);

  // Nothing below awaits, so what is checked still holds when the file is written.
  const folder = new Folder(home);
  library.scan(folder);
  const obstacle = nameObstacle(core, library, plugin) ?? fileObstacle(folder, path);
  if (obstacle) throw new TagalongError("forbidden", `Not saved: ${obstacle}`);
  const others = library.all.filter((it) =>
    it.path.startsWith(`${SUBFOLDER}/`) && it.name !== name
  );
  if (others.length >= MAX_SAVED) {
    throw new TagalongError("limit", `Not saved: ${label(SUBFOLDER)} holds ${MAX_SAVED} commands.`);
  }
  writeAtomically(join(folder.path, path), file.text, { mode: 0o644 });
  library.adopt(plugin);
  return label(path);
}

function nameObstacle(core: Core, library: Library, { name, path }: Plugin): string | undefined {
  const namesakes = library.all.filter((it) => it.name === name);
  const taken = namesakes.length
    ? namesakes.some((it) => it.path !== path)
    : core.commands.get(name) || core.games.all.some((game) => game.findAction(name));
  if (taken) return `another command or action is named ${name}. Choose another name.`;
}

function fileObstacle(folder: Folder, path: string): string | undefined {
  const find = (it: string): ReturnType<typeof lstatSync> =>
    lstatSync(join(folder.path, it), { throwIfNoEntry: false });
  if (find(SUBFOLDER)?.isDirectory() === false) return `${label(SUBFOLDER)} is not a plain folder.`;
  const text = folder.read(path)?.text ?? "";
  if (find(path) && text !== withChecksum(text.slice(text.indexOf("\n") + 1))) {
    return `the player wrote or edited ${label(path)}. Choose another name.`;
  }
}

/** Puts a hash of the text on its first line, which shows whether anyone has edited it since. */
function withChecksum(text: string): string {
  const checksum = toPluginFile(text).hash.slice(0, 16);
  return `// Written by save_command (format 1, ${checksum}). Once you edit it, it is never replaced.\n${text}`;
}
