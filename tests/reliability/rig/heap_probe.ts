// Preloaded into a process, it writes down on request how much survives a full collection.
Deno.addSignalListener("SIGUSR2", () => {
  gc();
  const { heapUsed, external } = Deno.memoryUsage();
  Deno.writeTextFileSync(`${Deno.env.get("TAGALONG_HOME")}/live_bytes`, `${heapUsed + external}`);
});
