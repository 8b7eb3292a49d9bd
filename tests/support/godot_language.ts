import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:net";
import { pathToFileURL } from "node:url";
import { FrameReader } from "../../links/gabp/frames.ts";

const range = (line, character) => ({ start: { line, character }, end: { line, character } });

/**
 * A stand-in for Godot's language server. Like the real one it answers about whatever project it
 * is asked, only hinting that it serves another; reports on a script as it opens it; refuses to
 * open one twice; and gives an empty answer for a place where there is nothing.
 */
export async function startLanguageServer(project) {
  const sockets = new Set();
  const language = { project, requests: [], sockets, answers: {} };
  const place = { uri: pathToFileURL(`${project}/my player.gd`).href, range: range(8, 5) };
  language.answers = {
    "textDocument/documentSymbol": () => [{
      name: "Player",
      kind: 5,
      range: range(0, 0),
      children: [{ name: "hurt", kind: 6, range: range(8, 0), children: [] }],
    }],
    "textDocument/hover": ({ position }) => ({
      contents: position.character ? { kind: "markdown", value: `Zoë [x](${place.uri})` } : [],
    }),
    "textDocument/completion": () => [{ label: "died", kind: 23 }, { label: "hurt", kind: 2 }],
    "textDocument/definition": () => [place],
    "textDocument/references": () => [place, place],
  };

  function serve(socket) {
    const reader = new FrameReader(), open = new Set();
    function send(message) {
      const body = JSON.stringify({ jsonrpc: "2.0", ...message });
      socket.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    }
    async function receive({ id, method, params }) {
      language.requests.push({ method, params });
      const { uri, text } = params.textDocument ?? {};
      if (method === "initialize" && params.rootPath !== language.project) {
        send({ method: "gdscript_client/changeWorkspace", params: { path: language.project } });
      }
      if (method === "textDocument/didClose") open.delete(uri);
      if (method === "textDocument/didOpen" && !open.has(uri)) {
        open.add(uri);
        const diagnostics = text.split("\n").flatMap((message, line) => {
          const severity = ["error", "warning"].findIndex((it) => message.includes(it)) + 1;
          return severity ? { message, severity, range: range(line, 1) } : [];
        });
        send({ method: "textDocument/publishDiagnostics", params: { uri, diagnostics } });
      }
      if (id !== undefined) send({ id, result: await language.answers[method]?.(params) ?? {} });
    }
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket))
      .on("data", (chunk) => reader.push(chunk, receive));
  }

  const server = createServer({ noDelay: true }, serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  return Object.assign(language, {
    port: server.address().port,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await new Promise((resolve) => server.close(resolve));
    },
  });
}
