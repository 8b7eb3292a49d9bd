/** The child process that runs a plugin or a script. Its worker enters here too. */
export default async function sandbox([granted = "{}"]: string[]): Promise<void> {
  if ("WorkerGlobalScope" in globalThis) {
    return await (await import("../plugins/sandbox/guest.ts")).serveHost();
  }
  const { supervise } = await import("../plugins/sandbox/supervisor.ts");
  // A permission that is not named is denied.
  await supervise(JSON.parse(granted));
}
