import { count, file, flag, integer, READ, table } from "./table.ts";

const script = { file_path: file.describe("res://….gd") };
const place = {
  ...script,
  line: count.describe("From 0, though results count from 1"),
  column: count.describe("From 0; a tab is one"),
};

/** These go to the editor's language server, which is no part of the toolkit. */
export const LANGUAGE = table("language", {
  "lsp.diagnostics": [READ, "List a script's errors and warnings, with line and column.", script],
  "lsp.project_diagnostics": [READ, "Check every script of the project for errors.", {}, {
    include_addons: flag,
    include_warnings: flag,
  }],
  "lsp.symbols": [READ, "Outline a script, with a position to give the other lsp actions.", script],
  "lsp.hover": [READ, "Read the type and documentation of a name in a script.", place],
  "lsp.completion": [READ, "List what could be typed at a place in a script.", place, {
    limit: integer.min(1).max(500).default(10),
  }],
  "lsp.definition": [READ, "Find where a name in a script is defined.", place],
  "lsp.references": [READ, "Find the uses of a name in the project's scripts.", place],
});
