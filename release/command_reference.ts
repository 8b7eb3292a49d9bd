// Writes docs/commands.md from the built-in commands. With --check, fails if it is out of date.
import { fileURLToPath } from "node:url";
import { readIfPresent } from "../lib/files.ts";
import type { Bridge } from "../commands/bridge.ts";
import { bind } from "../commands/bind.ts";
import { TOPICS } from "../commands/mod.ts";
import { type Command, toTitle } from "../core/calls/command.ts";
import { GAME_COMMANDS } from "../games/commands.ts";
import type { Schema } from "../lib/schema.ts";

const INTRODUCTION = `# Commands

<!-- Written by release/command_reference.ts. Change the commands, then run it. -->

Every command runs from a shell as \`tagalong call NAME\`, and over MCP through \`run_command\`. Those
marked "tool" are also MCP tools of their own. A game's actions are not listed here: \`list_commands\`
shows them. To add a command, see [plugins.md](plugins.md).`;

function commandReference(): string {
  const topics = Object.entries({ ...TOPICS, ...GAME_COMMANDS });
  const sections = topics.flatMap(([topic, commands]) => [
    `## ${toTitle(topic)}`,
    // Nothing is run, so no bridge is needed.
    ...Object.entries(commands).flatMap((entry) => describe(bind({} as Bridge, ...entry))),
  ]);
  // The formatter would wrap and align the text, and so make it differ from what is generated.
  return `${["<!-- deno-fmt-ignore-file -->", INTRODUCTION, ...sections].join("\n\n")}\n`;
}

function describe(command: Command): string[] {
  const { name, description, listed, readOnly, needs, controlsBridge, input } = command;
  const traits = [
    listed && "tool",
    readOnly && "read-only",
    needs && needs !== "nothing" && `needs the permission \`${needs}\``,
    controlsBridge && "closed to plugins and scripts",
  ].filter(Boolean);
  const { properties = {}, required = [] } = input.schema;
  const rows = Object.entries(properties).map(([key, schema]) => {
    const absent = "default" in schema ? code(schema.default) : "optional";
    const cells = [typeOf(schema), required.includes(key) ? "required" : absent];
    return `| \`${key}\` | ${[...cells, text(schema.description ?? "")].join(" | ")} |`;
  });
  const table = ["| Argument | Type | Default | Notes |", "|---|---|---|---|", ...rows];
  return [
    `### ${name}`,
    text(description) + (traits.length ? ` _(${traits.join("; ")})_` : ""),
    ...rows.length ? [table.join("\n")] : [],
  ];
}

function typeOf(schema: Schema): string {
  const { type = "any", anyOf, items, minimum: least, maximum: most } = schema;
  if (schema.enum) return schema.enum.map(code).join(" or ");
  if (anyOf) return anyOf.map(typeOf).join(" or ");
  if (items) return `list of ${typeOf(items)}`;
  const bounds = [
    least !== undefined && `at least ${least}`,
    most !== undefined && `at most ${most}`,
  ];
  return [[type].flat().join(" or "), ...bounds].filter(Boolean).join(", ");
}

function code(value: unknown): string {
  return `\`${JSON.stringify(value)}\``;
}

function text(words: string): string {
  return words.replace(/[\\|<*`]/g, "\\$&").replaceAll("\n", " ");
}

if (import.meta.main) {
  const path = fileURLToPath(new URL("../docs/commands.md", import.meta.url));
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, commandReference());
  else if (new TextDecoder().decode(readIfPresent(path)) !== commandReference()) {
    console.error("docs/commands.md is out of date: run deno task reference");
    Deno.exit(1);
  }
}
