/** Turns a script into the text of a command file, to run once or to keep. */
import type { Draft } from "../../commands/scripts/scripts.ts";

const IMPORT = 'import { command, z } from "tagalong";';
const CONTEXT = "{ game, call, waitFor, log, progress, assert, signal }";

/** A function of its own lets a script declare names that the context also has. */
function body(code: string): string {
  return `(async () => {${code}\n})()`;
}

/** All that precedes the script is on its first line, so that errors count lines as it does. */
export function scriptFile(code: string): string {
  return `${IMPORT} export default command({ description: "script", input: { args: z.any() }, ` +
    `run: ({ args }, ${CONTEXT}) => ${body(code)} });`;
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
