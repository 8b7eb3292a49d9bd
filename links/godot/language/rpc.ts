/**
 * vscode-jsonrpc over a socket. Its Node entry cannot be bundled as a browser build, as Tagalong
 * is, so this gives its portable core the few things that that entry would.
 */
import { Buffer } from "node:buffer";
import type { Socket } from "node:net";
import { clearImmediate, setImmediate } from "node:timers";
import {
  AbstractMessageBuffer,
  createMessageConnection,
  Disposable,
  type Message,
  type MessageConnection,
  RAL,
  ReadableStreamMessageReader,
  WriteableStreamMessageWriter,
} from "vscode-jsonrpc";
import { parseGodotJson } from "../frames.ts";

class MessageBuffer extends AbstractMessageBuffer {
  protected emptyBuffer = (): Uint8Array => new Uint8Array();
  protected fromString = (text: string): Uint8Array => Buffer.from(text);
  protected allocNative = (length: number): Uint8Array => new Uint8Array(length);
  protected asNative = (bytes: Uint8Array, end?: number): Uint8Array => bytes.subarray(0, end);
  protected override toString = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
}

RAL.install({
  console,
  crypto: { randomUUID: () => crypto.randomUUID() },
  messageBuffer: { create: (encoding) => new MessageBuffer(encoding) },
  applicationJson: {
    encoder: { name: "json", encode: (it) => Promise.resolve(Buffer.from(JSON.stringify(it))) },
    decoder: {
      name: "json",
      decode: (bytes) =>
        Promise.resolve(parseGodotJson(new TextDecoder().decode(bytes)) as Message),
    },
  },
  timer: {
    // No timeout of the library's is in use.
    setImmediate(run: () => void): Disposable {
      const handle = setImmediate(run);
      return Disposable.create(() => clearImmediate(handle));
    },
  } as RAL["timer"],
} as RAL);

/** Requests that are open when the socket closes are rejected. */
export function connectionOver(socket: Socket): MessageConnection {
  const on = <T>(event: string) => (listener: (value: T) => void): Disposable => {
    socket.on(event, listener);
    return Disposable.create(() => socket.off(event, listener));
  };
  const events = { onClose: on("close"), onError: on("error"), onEnd: on("end") };
  const reader = new ReadableStreamMessageReader({ ...events, onData: on("data") });
  reader.partialMessageTimeout = 0;
  const writer = new WriteableStreamMessageWriter({
    ...events,
    // A failed write also closes the socket, which is how requests hear of it.
    write: (data: Uint8Array | string) => new Promise((done) => socket.write(data, () => done())),
    end: () => socket.end(),
  });
  const connection = createMessageConnection(reader, writer);
  connection.onClose(() => connection.dispose());
  return connection;
}
