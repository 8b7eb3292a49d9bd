import type { Order } from "../../../core/orders/order.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Fields } from "../../../lib/json.ts";
import type { LanguageClient } from "./client.ts";
import { toCompletion, toDiagnostic, toHover, toPlace, toSymbol } from "./results.ts";
import { listScripts, readScript } from "./scripts.ts";
import { otherMentions, wordAt, wordsOf } from "./words.ts";

/** Godot parses on its main thread, so the editor and other calls get a turn between batches. */
const BATCH = 20;
const MOST_FILES = 30;
const COUNTING = "Both count from 0, as in the position that lsp_symbols gives.";

type LanguageAction = (client: LanguageClient, order: Order) => Promise<Fields>;

/** How each `lsp_*` action is carried out. */
export const LANGUAGE_ACTIONS: Record<string, LanguageAction> = {
  async lsp_diagnostics(client, { parameters }): Promise<Fields> {
    const script = await readScript(client.root, String(parameters.file_path));
    const [found] = await client.diagnose([script]);
    return { diagnostics: found.map(toDiagnostic), count: found.length };
  },

  lsp_project_diagnostics: diagnoseProject,

  async lsp_symbols(client, { parameters }): Promise<Fields> {
    const script = await readScript(client.root, String(parameters.file_path));
    const found = await client.ask<Fields[]>("textDocument/documentSymbol", script) ?? [];
    const words = wordsOf(script);
    return { symbols: found.map((it) => toSymbol(it, words)), count: found.length };
  },

  async lsp_hover(client, order): Promise<Fields> {
    const { found, symbol } = await askAt<Fields>(client, "hover", order);
    return { symbol, contents: toHover(client.root, found?.contents) };
  },

  async lsp_completion(client, order): Promise<Fields> {
    // Without this, Godot writes an error into the editor's console.
    const context = { triggerKind: 1, triggerCharacter: "" };
    const found = (await askAt<Fields[]>(client, "completion", order, context)).found ?? [];
    const completions = found.slice(0, Number(order.parameters.limit ?? 10)).map(toCompletion);
    return { completions, count: completions.length, total: found.length };
  },

  async lsp_definition(client, order): Promise<Fields> {
    const { found, symbol } = await askAt<Fields[]>(client, "definition", order);
    const places = (found ?? []).map((it) => toPlace(client.root, it));
    return { symbol, definition: places.length === 1 ? places[0] : places };
  },

  lsp_references: findReferences,
};

/** Godot answers a place outside the script as one where there is nothing, which would mislead. */
async function askAt<T>(
  client: LanguageClient,
  what: string,
  { parameters }: Order,
  context?: Fields,
): Promise<{ found: T | null; symbol?: string }> {
  const script = await readScript(client.root, String(parameters.file_path));
  const position = { line: Number(parameters.line), character: Number(parameters.column) };
  const lines = script.text.split(/\r?\n/);
  if (position.character > (lines[position.line]?.length ?? -1)) {
    const cause = `${script.path} has no line ${position.line}, column ${position.character}.`;
    throw new TagalongError("bad_arguments", `${cause} ${COUNTING}`);
  }
  const word = wordAt(script, position);
  if (word && what !== "completion") position.character = word.character;
  const found = await client.ask<T>(`textDocument/${what}`, script, { position, context });
  return { found, symbol: word?.text };
}

/** Godot silently passes over what it cannot resolve, so the word's other lines are listed too. */
async function findReferences(client: LanguageClient, order: Order): Promise<Fields> {
  const context = { includeDeclaration: true };
  const { found, symbol } = await askAt<Fields[]>(client, "references", order, context);
  if (!symbol || !found?.length) {
    const cause = symbol
      ? `Godot cannot resolve ${quote(symbol)} there. It cannot for a keyword, in a script ` +
        "with errors, or where an enum's member is declared."
      : "There is no name there.";
    throw new TagalongError("bad_arguments", `${cause} Check line and column. ${COUNTING}`);
  }
  const references = found.map((it) => toPlace(client.root, it));
  const others = await otherMentions(client.root, symbol, references);
  const warning = `The word is on other lines too, in ${others.length} of the scripts. Godot ` +
    "can miss uses in a script with errors, and on untyped values: check before renaming.";
  return {
    symbol,
    count: references.length,
    ...others.length > 0 && { warning, unconfirmed: others.slice(0, MOST_FILES) },
    references,
  };
}

async function diagnoseProject(client: LanguageClient, order: Order): Promise<Fields> {
  const { include_addons, include_warnings } = order.parameters;
  const paths = await listScripts(client.root, include_addons === true);
  const files = [];
  for (let done = 0; done < paths.length; done += BATCH) {
    order.signal.throwIfAborted();
    order.progress({ fraction: done / paths.length });
    const batch = paths.slice(done, done + BATCH);
    const scripts = await Promise.all(batch.map((path) => readScript(client.root, path)));
    for (const [i, found] of (await client.diagnose(scripts)).entries()) {
      const diagnostics = found.map(toDiagnostic)
        .filter(({ severity }) => include_warnings || severity === "Error");
      if (diagnostics.length) files.push({ file_path: batch[i], diagnostics });
    }
  }
  return {
    scanned: paths.length,
    clean: paths.length - files.length,
    total_diagnostics: files.reduce((sum, { diagnostics }) => sum + diagnostics.length, 0),
    files_with_diagnostics: files,
  };
}
