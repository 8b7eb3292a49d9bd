/** Resolves when the user or the system asks this process to end. */
export function untilSignalled(): Promise<void> {
  const signals: Deno.Signal[] = Deno.build.os === "windows"
    ? ["SIGINT", "SIGBREAK"]
    : ["SIGINT", "SIGTERM", "SIGHUP"];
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
