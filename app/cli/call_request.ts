import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import { JsoncFile } from "../../lib/jsonc.ts";
import { decodeText } from "../../lib/text.ts";
import { schemaReader } from "../../lib/validate.ts";
import { readIfPresent } from "../../lib/files.ts";

export interface Request {
  name: string;
  args: Fields;
}

const PAIR = /^([\w-]+)=(.*)$/s;

/** What the words after `tagalong call` ask for: a command or a script file, and its arguments. */
export async function readRequest([name, ...words]: string[]): Promise<Request> {
  if (!name) throw usage("Name a command. tagalong call list_commands shows them all.");
  const args = await readWords(words);
  if (!/\.[jt]s$/i.test(name)) return { name, args };
  const script = readIfPresent(name);
  if (!script) throw new TagalongError("bad_file", `There is no script file ${name}.`);
  const code = decodeText(script, name);
  // As a script it would only declare a command, and so pass for a run that went well.
  if (/^export default command\b/m.test(code)) {
    throw usage(
      `${name} is a plugin, not a script. Put it in the commands folder, and call it by name.`,
    );
  }
  return { name: "run_script", args: { code, args } };
}

async function readWords(words: string[]): Promise<Fields> {
  const pairs = words.map((word) => PAIR.exec(word));
  // Dispatch converts each text to the type that the command wants.
  if (pairs.every((pair) => pair !== null)) {
    const args = Object.fromEntries(pairs.map(([, key, value]) => [key, value]));
    if (Object.keys(args).length < pairs.length) throw usage("An argument is given twice.");
    return args;
  }
  const advice = "If your shell removes quotes, write x=12 y=3, or pipe JSON in and give -.";
  if (words.length > 1) throw usage(`${quote(words.join(" "))} is not one JSON value. ${advice}`);
  const piped = words[0] === "-";
  const text = piped
    ? decodeText(await new Response(Deno.stdin.readable).bytes(), "The input")
    : words[0];
  try {
    return new JsoncFile("arguments", text).read(schemaReader({ type: "object" }));
  } catch (error) {
    throw usage(`${TagalongError.from(error).message} ${piped ? "" : advice}`.trim());
  }
}

function usage(message: string): TagalongError {
  return new TagalongError("bad_arguments", message);
}
