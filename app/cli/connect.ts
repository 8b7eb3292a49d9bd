import { parseArgs } from "node:util";
import { z } from "zod";
import { quote, TagalongError } from "../../lib/errors.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import { zodReader } from "../../lib/validate.ts";
import { LINKS } from "../../links/mod.ts";
import { configPath } from "../home/config.ts";
import { connectGame, type Search } from "../games/connect.ts";
import { homeFolder } from "../home/place.ts";

export default async function connect(args: string[]): Promise<void> {
  const home = homeFolder();
  const { name, found } = await connectGame(home, readCommandLine(args));
  const news = Object.entries(found ?? {}).filter(([key, value]) => value && key !== "token");
  if (found) console.log("Found the game.");
  for (const [key, value] of news) console.log(`  ${key}: ${JSON.stringify(value)}`);
  console.log(`Saved ${quote(name)} in ${configPath(home)}.`);
  console.log("Tagalong connects to it whenever both are running.");
}

function readCommandLine(args: string[]): Search {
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
