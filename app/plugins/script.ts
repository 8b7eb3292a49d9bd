/** Turns a script into the text of a command file, to run once or to keep. */
import type { Draft } from "../../commands/scripts/scripts.ts";
import type { SandboxError } from "./sandbox/error.ts";
import type { Code } from "./sandbox/pool.ts";

const IMPORT = 'import { command, z } from "tagalong";';
const CONTEXT = "{ game, call, waitFor, log, progress, assert, signal }";

/** Models often leave a script in the fence that they would write it in for a person. */
const FENCED = /^(\s*)```\w*(\r?\n[^]*)```$/;

/** A function of its own lets a script declare names that the context also has. */
function body(code: string): string {
  return `(async () => {${code.trimEnd().replace(FENCED, "$1$2")}\n})()`;
}

const ENTRY = "script.ts";

/** All that precedes the script is on its first line, so that errors count lines as it does. */
export function scriptCode(code: string): Code {
  const text = `${IMPORT} export default command({ description: "script", ` +
    `input: { args: z.any() }, run: ({ args }, ${CONTEXT}) => ${body(code)} });`;
  return { entry: ENTRY, read: (path) => path === ENTRY ? text : undefined };
}

/** The line and the cause, and for a guess at what a script has, what it does have. */
export function explainScript({ place, message }: SandboxError): string {
  const guessed = /^\w+ is not defined$|^game\.\w+ is not a function$/.test(message);
  const advice = ". A script has args, call(command, args), game.order, game.state, game.can, " +
    "waitFor, log, progress, assert and signal.";
  return `${place?.replace(`${ENTRY}:`, "Script line ") ?? "Script"}: ${message}${
    guessed ? advice : ""
  }`;
}

const TYPES = {
  string: "string",
  number: "number",
  integer: "int",
  boolean: "boolean",
  any: "any",
};

function zodType(type: string): string {
  const base = TYPES[type.replace("?", "") as keyof typeof TYPES];
  return `z.${base}()${type.endsWith("?") ? ".optional()" : ""}`;
}

export function commandFile({ description, code, input = {}, read_only }: Draft): string {
  const parameters = Object.entries(input).map(([name, type]) => `    ${name}: ${zodType(type)},`);
  return [
    IMPORT,
    "",
    "export default command({",
    `  description: ${JSON.stringify(description)},`,
    ...parameters.length ? ["  input: {", ...parameters, "  },"] : [],
    ...read_only ? ["  readOnly: true,"] : [],
    // Not indented, which would change any text that spans lines.
    `  run: (args, ${CONTEXT}) => ${body(`\n${code}`)},`,
    "});\n",
  ].join("\n");
}
