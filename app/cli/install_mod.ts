import { parseArgs } from "node:util";
import { chooseTarget } from "../../games/install_target.ts";
import { KNOWN_GAMES } from "../../games/mod.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { thisMachine } from "../../lib/machine.ts";
import { placeFromEnvironment } from "../home/place.ts";

const text = { type: "string" } as const;
const OPTIONS = { world: text, game: text, config: text, remove: { type: "boolean" } } as const;

export default async function installMod(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const typed = positionals.join(" ");
  const games = KNOWN_GAMES.filter(({ installer }) => installer);
  const game = games.find(({ name, title, otherNames = [] }) =>
    [name, title.toLowerCase(), ...otherNames].includes(typed.toLowerCase())
  );
  if (!game) {
    const problem = typed ? `There is no mod for ${quote(typed)}.` : "Name the game.";
    const names = games.map(({ name }) => name).join(", ");
    throw new TagalongError("bad_arguments", `${problem} There are mods for: ${names}.`);
  }
  const { target, find, plan } = await game.installer!();
  const other = target === "world" ? "game" : "world";
  if (values[other] !== undefined) {
    const advice = `Its mod goes into a ${target}: use --${target}.`;
    throw new TagalongError("bad_arguments", `${game.title} takes no --${other}. ${advice}`);
  }
  const folder = chooseTarget(values[target], find(thisMachine()), target);
  const { port } = placeFromEnvironment();
  const { changes, notes, apply } = plan(folder, { ...values, port });
  for (const change of changes) console.log(change);
  for (const backup of apply()) console.log(`Backup: ${backup}`);
  const unchanged = `The mod in ${folder} is ${values.remove ? "not installed" : "up to date"}.`;
  console.log([changes.length ? "Done." : unchanged, ...notes].join("\n"));
}
