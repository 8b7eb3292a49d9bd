import assert from "node:assert/strict";
import { heldCall } from "../../support/dialling.ts";
import { startLanguageServer } from "../../support/godot_language.ts";
import { test as withGodot } from "./with_godot.ts";

const file_path = "res://my player.gd";
const at = { file_path, line: 1, column: 4 };

function test(name, run) {
  withGodot(name, async (bridge, godot) => {
    await using language = await startLanguageServer(godot.project);
    godot.publish({ lsp_port: language.port });
    godot.data.write("game/my player.gd", "\ufeffa warning\nan error, Zoë\n");
    await run(bridge.connect({ readOnly: true }), language, godot);
  });
}

test("the language actions answer with res:// paths and lines from 1", async (ai, language) => {
  const { diagnostics } = await ai.value("lsp_diagnostics", { file_path });
  assert.deepEqual(diagnostics.map(({ line, severity, message }) => [line, severity, message]), [
    [1, "Warning", "a warning"],
    [2, "Error", "an error, Zoë"],
  ]);
  const { symbols: [{ children: [hurt] }] } = await ai.value("lsp_symbols", { file_path });
  assert.deepEqual([hurt.kind, hurt.start_line], ["Method", 9]);
  assert.deepEqual(await ai.value("lsp_hover", at), {
    symbol: "error",
    contents: `Zoë [x](${file_path})`,
  });
  assert.deepEqual(await ai.value("lsp_hover", { ...at, column: 0 }), {
    symbol: "an",
    contents: null,
  });
  assert.deepEqual(await ai.value("lsp_completion", { ...at, limit: 1 }), {
    completions: [{ label: "died", kind: "Event" }],
    count: 1,
    total: 2,
  });
  const place = { file_path, line: 9, column: 6 };
  assert.deepEqual(await ai.value("lsp_definition", at), { symbol: "error", definition: place });
  assert.deepEqual((await ai.value("lsp_references", at)).references, [place, place]);
  assert.equal(language.sockets.size, 1);
});

test(
  "references name their symbol, and the lines that Godot left out",
  async (ai, language, godot) => {
    godot.data.write("game/my player.gd", `${"\r\n".repeat(8)}func hurt(): # 🦊🦊 fox\r\n`);
    godot.data.write("game/broken.gd", "func (:\n\tp.hurt()\n\tp.hurts()");
    const { symbols: [{ children: [{ position }] }] } = await ai.value("lsp_symbols", {
      file_path,
    });
    assert.deepEqual(position, { line: 8, column: 5 });
    const { symbol, warning, unconfirmed } = await ai.value("lsp_references", {
      file_path,
      ...position,
    });
    assert.deepEqual([symbol, unconfirmed], ["hurt", [{
      file_path: "res://broken.gd",
      lines: [2],
    }]]);
    assert.match(warning, /script with errors/);
    const refused = (line, column) =>
      ai.fails("bad_arguments", "lsp_references", { file_path, line, column });
    assert.match(await refused(9, 0), /no name there/);
    language.answers["textDocument/references"] = () => [];
    assert.match(await refused(8, 18), /cannot resolve "fox"/);
  },
);

test("each call sees the script as it is now, even beside others", async (ai, _, godot) => {
  const count = async () => (await ai.value("lsp_diagnostics", { file_path })).count;
  assert.deepEqual(await Promise.all([count(), count(), count()]), [2, 2, 2]);
  godot.data.write("game/my player.gd", "mended");
  assert.equal(await count(), 0);
});

test("a project's check covers the scripts that Godot sees", async (ai, _, godot) => {
  for (let i = 0; i < 45; i++) godot.data.write(`game/deep/${i}.gd`, i === 44 ? "a warning" : "");
  for (const path of ["addons/a.gd", ".godot/a.gd", "old/a.gd", "old/.gdignore"]) {
    godot.data.write(`game/${path}`, "an error");
  }
  if (Deno.build.os !== "windows") Deno.symlinkSync(godot.project, `${godot.project}/deep/loop`);
  const check = async (args) => {
    const { scanned, clean, total_diagnostics } = await ai.value("lsp_project_diagnostics", args);
    return [scanned, clean, total_diagnostics];
  };
  assert.deepEqual(await check(), [46, 45, 1]);
  assert.deepEqual(await check({ include_addons: true, include_warnings: true }), [47, 44, 4]);
});

test("only a place in a script of the project is asked about", async (ai, language, godot) => {
  godot.data.write("secret.gd", "an error");
  godot.data.write("game/a.gdshader", "");
  for (const file_path of ["res://../secret.gd", "res://a.gdshader", "res://none.gd"]) {
    await ai.fails("bad_arguments", "lsp_diagnostics", { file_path });
  }
  assert.match(await ai.fails("bad_arguments", "lsp_hover", { ...at, line: 9 }), /count from 0/);
  assert.ok(!language.requests.some(({ method }) => method.startsWith("textDocument")));
});

test("another editor's language server is not believed", async (ai, language) => {
  language.project = "/elsewhere";
  const message = await ai.fails("no_game", "lsp_diagnostics", { file_path });
  assert.match(message, /elsewhere.*port of its own/);
});

test(
  "a call ends when it is cancelled or the server goes, and the next dials anew",
  async (ai, language) => {
    const slow = heldCall(), cancel = new AbortController();
    language.answers["textDocument/hover"] = slow.run;
    const cancelled = ai.call("lsp_hover", at, { signal: cancel.signal });
    const behind = slow.started.then(() => ai.call("lsp_hover", at));
    await slow.started;
    cancel.abort();
    assert.equal((await cancelled).error.code, "cancelled");
    for (const socket of language.sockets) socket.destroy();
    language.answers["textDocument/hover"] = () => ({ contents: [] });
    await behind;
    await ai.value("lsp_definition", at);
  },
);
