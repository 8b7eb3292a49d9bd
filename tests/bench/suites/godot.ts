import { dial } from "../../support/dialling.ts";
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
}
