/**
 * Deno's permissions keep a plugin from files, the network, the environment and programs. This
 * removes what a worker has without any permission: the standard streams, storage, Node's modules,
 * and every way to make code from text, since such code could reach Deno's own `import()`.
 */
export function lockDown(): void {
  if (Deno.permissions.querySync({ name: "ffi" }).state === "granted") {
    throw new Error("This runtime did not restrict the sandbox.");
  }
  const { internal } = Deno as unknown as { internal: symbol };
  remove(Deno, internal, "internal", "stdin", "stdout", "stderr", "addSignalListener");
  remove(globalThis, "process", "nodeBootstrap", "Worker", "BroadcastChannel", "postMessage");
  remove(globalThis, "caches", "Cache", "CacheStorage");

  const noCode = refusing("make code from text");
  for (
    const kind of [
      () => {},
      async () => {},
      function* (): Generator {},
      async function* (): AsyncGenerator {},
    ]
  ) {
    Object.defineProperty(Object.getPrototypeOf(kind), "constructor", { value: noCode });
  }
  noCode.prototype = Function.prototype;
  Object.assign(globalThis, { eval: noCode, Function: noCode, close: refusing("exit") });
  Object.assign(Deno, { exit: refusing("exit") });
}

function remove(owner: object, ...keys: PropertyKey[]): void {
  for (const key of keys) delete (owner as Record<PropertyKey, unknown>)[key];
}

function refusing(deed: string): () => never {
  return function (): never {
    throw new Error(`Plugins and scripts cannot ${deed}.`);
  };
}
