import { join } from "node:path";
import { parseArgs } from "node:util";
import { TOPICS } from "../../commands/mod.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { existsSync } from "../../lib/exists.ts";
import { homeFolder } from "../home/place.ts";
import { writeAtomically } from "../../lib/files.ts";
import { writeEditorFiles } from "../plugins/editor.ts";
import { Folder, NAME, NAME_RULE, nameOf } from "../plugins/folder.ts";

const STARTER = `import { command, z } from "tagalong";

export default command({
  description: "Greet someone. Replace this with what the command does: the AI reads it.",
  input: {
    name: z.string().default("friend").describe("Whom to greet"),
  },
  async run({ name }, { game, log }) {
    const message = \`Hello, \${name}!\`;
    // Asking fails while no game is connected.
    if (await game.can("say").catch(() => false)) await game.order("say", { message });
    else log("No game with a chat is connected, so only you get the greeting.");
    return message;
  },
});
`;

export default function create(args: string[]): void {
  const [kind, typed, ...extra] = parseArgs({ args, allowPositionals: true }).positionals;
  if (kind !== "command" || !typed || extra.length) {
    throw new TagalongError("bad_arguments", "Usage: tagalong new command NAME");
  }
  const name = nameOf(typed);
  if (!NAME.test(name) || /[\\/]/.test(typed)) {
    throw new TagalongError("bad_arguments", `${quote(typed)} will not do. ${NAME_RULE}`);
  }
  const folder = new Folder(homeFolder());
  const path = join(folder.path, `${name}.ts`);
  const namesake = folder.commandFiles().find((file) => nameOf(file) === name);
  const holder = Object.values(TOPICS).some((topic) => Object.hasOwn(topic, name))
    ? "A built-in command"
    : namesake
    ? join(folder.path, namesake)
    : existsSync(path) && path;
  if (holder) throw new TagalongError("bad_arguments", `${holder} is already named ${name}.`);
  writeEditorFiles(folder.path);
  writeAtomically(path, STARTER, { mode: 0o644 });
  console.log("%s", `Wrote ${path}\nTry it: tagalong call ${name} name=Ada`);
}
