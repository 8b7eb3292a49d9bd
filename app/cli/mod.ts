import { didYouMean, quote, TagalongError } from "../../lib/errors.ts";
import { VERSION } from "../version.ts";
import { exitCodeOf } from "./exit_code.ts";
import { VERBS } from "./verbs.ts";

/** The codes with which `parseArgs` refuses a command line. */
const USAGE_ERRORS: unknown[] = [
  "ERR_PARSE_ARGS_UNKNOWN_OPTION",
  "ERR_PARSE_ARGS_INVALID_OPTION_VALUE",
  "ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL",
];

/** Runs one command line, and returns its exit code. */
export async function run([name, ...args]: string[]): Promise<number> {
  if (name === undefined) return await doubleClicked();
  if (["--version", "-v"].includes(name)) return print(VERSION);
  if (["--help", "-h", "help"].includes(name)) return print(help(args[0]));
  try {
    if (!Object.hasOwn(VERBS, name)) {
      const hint = didYouMean(name, Object.keys(VERBS)) || " tagalong --help lists them.";
      throw new TagalongError("bad_arguments", `There is no subcommand ${quote(name)}.${hint}`);
    }
    if (asksForHelp(args)) return print(help(name));
    const { default: verb } = await VERBS[name].load();
    return await verb(args) ?? 0;
  } catch (thrown) {
    const isUsage = USAGE_ERRORS.includes((thrown as { code?: string })?.code);
    const { code, message } = TagalongError.from(thrown);
    console.error(isUsage ? `${message}\n\n${help(name)}` : message);
    return exitCodeOf(isUsage ? "bad_arguments" : code);
  }
}

async function doubleClicked(): Promise<number> {
  try {
    const { default: serve } = await import("./serve.ts");
    await serve([], { openBrowser: true });
    return 0;
  } catch (thrown) {
    const { code, message } = TagalongError.from(thrown);
    console.error(message);
    // The window would otherwise close before anyone could read that. With no window, this returns.
    alert("Tagalong could not start. To close this window, press");
    return exitCodeOf(code);
  }
}

function asksForHelp(args: string[]): boolean {
  return ["--help", "-h"].includes(args.find((it) => ["--help", "-h", "--"].includes(it)) ?? "");
}

function print(text: string): number {
  console.log(text);
  return 0;
}

function help(only?: string): string {
  const verbs = Object.entries(VERBS).filter(([, { summary }]) => summary);
  const chosen = verbs.filter(([name]) => name === only);
  const entries = (chosen.length ? chosen : verbs).map(([name, { usage, summary, example }]) =>
    [`tagalong ${name} ${usage ?? ""}`.trim(), summary, example && `Example: tagalong ${example}`]
      .filter(Boolean).join("\n    ")
  );
  if (chosen.length) return entries[0];
  return [
    `Tagalong ${VERSION} lets an AI play beside you in a running game.`,
    "With no subcommand it serves, and opens the dashboard.\n",
    ...entries,
    "\nTAGALONG_HOME sets the home folder, and TAGALONG_PORT the port (8765).",
  ].join("\n");
}
