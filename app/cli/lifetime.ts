/** Resolves when the user or the system asks this process to end. */
export function untilSignalled(): Promise<void> {
  // On Windows, SIGHUP is the closing of our window, and SIGTERM the end of the user's session.
  const signals: Deno.Signal[] = ["SIGINT", "SIGTERM", "SIGHUP"];
  if (Deno.build.os === "windows") signals.push("SIGBREAK");
  return new Promise((resolve) => signals.forEach((it) => Deno.addSignalListener(it, resolve)));
}

/** A host carries other people's games and rules, so one stray error must not end it. */
export function surviveStrayErrors(): void {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    console.error(event.reason);
  });
  addEventListener("error", (event) => {
    event.preventDefault();
    console.error(event.error);
  });
}
