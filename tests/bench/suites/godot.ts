import { once } from "node:events";
import { connect } from "node:net";
import { pathToFileURL } from "node:url";
import { encodeFrame, FrameReader } from "../../../links/gabp/frames.ts";
import { dial } from "../../support/dialling.ts";
import { startLanguageServer } from "../../support/godot_language.ts";
import { envelope, GodotToolkit } from "../../support/godot_toolkit.ts";
import { compare, report } from "../measure.ts";

/** The least that any client must do: send a request, and parse messages until its reply. */
async function rawClient(port, token) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}`);
  const ask = (message) =>
    new Promise((resolve) => {
      socket.onmessage = ({ data }) => JSON.parse(data).method || resolve();
      socket.send(JSON.stringify(message));
    });
  await new Promise((resolve) => socket.onopen = resolve);
  await ask({ auth: token });
  return (method, params) => ask({ id: "1", method, params });
}

/** Reads a script, opens it, asks about it and closes it, as any client must. */
async function rawLanguageClient(port, file) {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true }), reader = new FrameReader();
  const send = (method, params, id) =>
    socket.write(encodeFrame({ id, method: `textDocument/${method}`, params }));
  let answered;
  socket.on("error", () => {}).on(
    "data",
    (chunk) => reader.push(chunk, ({ id }) => id && answered()),
  );
  await once(socket, "connect");
  const uri = pathToFileURL(file).href;
  return async (method) => {
    send("didOpen", { textDocument: { uri, text: await Deno.readTextFile(file) } });
    send(method, { textDocument: { uri }, position: { line: 0, character: 1 } }, 1);
    await new Promise((resolve) => answered = resolve);
    send("didClose", { textDocument: { uri } });
  };
}

async function timeLanguage(bridge, godot) {
  await using language = await startLanguageServer(godot.project);
  godot.publish({ lsp_port: language.port });
  godot.data.write("game/a.gd", "var health := 100\n".repeat(200));
  const rawCall = await rawLanguageClient(language.port, `${godot.project}/a.gd`);
  const script = { file_path: "res://a.gd" }, place = { ...script, line: 0, column: 1 };
  const cases = [
    ["diagnostics", script, "documentSymbol"],
    ["project_diagnostics", {}, "documentSymbol"],
    ["symbols", script, "documentSymbol"],
    ...["hover", "completion", "definition", "references"].map((name) => [name, place, name]),
  ];
  for (const [name, params, method] of cases) {
    const { ours, raw } = await compare(300, {
      ours: () => bridge.value(`lsp_${name}`, params),
      raw: () => rawCall(method),
    });
    report(`lsp_${name}, median`, ours.median, {
      beside: "raw client",
      baseline: raw.median,
    });
  }
}

export default async function () {
  await using godot = new GodotToolkit();
  godot.startGame();
  const children = Array.from(
    { length: 10_000 },
    (_, i) => ({ name: `Node${i}`, class: "Node2D", children: [] }),
  );
  const tree = envelope({ children });
  godot.editorMethods["scene.get_tree"] = () => ({ tree });
  await using bridge = await dial({ godot: godot.entry });
  const token = Deno.readTextFileSync(godot.tokenPath);
  const editor = await rawClient(godot.editor.port, token);
  const game = await rawClient(godot.game.port, token);
  const target = "at most 0.5 ms more";
  const heal = { node_path: "/root/Main", property: "health", value: 1 };
  const cases = [
    ["An editor read", 2000, editor, "debug.state", {}, target],
    ["An editor change", 2000, editor, "folder.create", { path: "res://a" }, target],
    ["A change in the running game", 2000, game, "runtime.set_property", heal, target],
    ["A tree of 10,000 nodes", 30, editor, "scene.get_tree", {}],
  ];
  for (const [label, count, rawCall, method, params, target] of cases) {
    const { ours, raw } = await compare(count, {
      ours: () => bridge.value(method.replace(".", "_"), params),
      raw: () => rawCall(method, params),
    });
    report(`${label}, median`, ours.median, { beside: "raw client", baseline: raw.median, target });
  }
  await timeLanguage(bridge, godot);
}
