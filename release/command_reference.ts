// Writes docs/commands.md and the table of shared actions. With --check, fails if one is outdated.
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { SHARED_ACTIONS } from "../core/companion.ts";
import type { Bridge } from "../commands/bridge.ts";
import { bind } from "../commands/bind.ts";
import { TOPICS } from "../commands/mod.ts";
import { type Command, toTitle } from "../core/calls/command.ts";
import { GAME_COMMANDS } from "../games/commands.ts";
import { type Schema, toSchema } from "../lib/schema.ts";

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

/** The protocol's page, with its table of shared actions written afresh. */
function withSharedActions(page: string): string {
  const rows = Object.entries(SHARED_ACTIONS).map(([name, { input = {}, flag, result }]) => {
    const flagName = flag === "readOnly" ? "read_only" : flag;
    const cells = [name, outline(toSchema(z.object(input))), flagName];
    const gives = name === "get_body" ? "state" : result && outline(toSchema(result()));
    return `| ${[...cells, gives].map((it) => it ? `\`${it}\`` : "").join(" | ")} |`;
  });
  const heading = "| Action | Parameters (`?` optional; `z` in 3D only) | Flag | Result |";
  const table = [heading, "|---|---|---|---|", ...rows].join("\n");
  return page.replace(/(?<=ignore-start -->\n)[^]*(?=<!-- deno-fmt-ignore-end)/, `\n${table}\n\n`);
}

/** A shape by its keys alone: `{items: [{item, count}]}`. */
function outline({ properties = {}, required = [], items, anyOf }: Schema): string {
  if (anyOf) return outline(anyOf[0]);
  if (items) return outline(items) && `[${outline(items)}]`;
  const keys = Object.entries(properties).map(([key, member]) => {
    const inner = key === "position" ? "" : outline(member);
    return `${key}${required.includes(key) || "default" in member ? "" : "?"}${
      inner && `: ${inner}`
    }`;
  });
  return keys.length ? `{${keys.join(", ")}}` : "";
}

for (
  const [name, write] of Object.entries({ commands: commandReference, protocol: withSharedActions })
) {
  const path = fileURLToPath(new URL(`../docs/${name}.md`, import.meta.url));
  const before = Deno.readTextFileSync(path);
  if (!Deno.args.includes("--check")) Deno.writeTextFileSync(path, write(before));
  else if (before !== write(before)) {
    console.error(`docs/${name}.md is out of date: run deno task reference`);
    Deno.exit(1);
  }
}
