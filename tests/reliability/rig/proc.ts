// What Linux tells of a process. One that has just ended has nothing.

function orNothing(read) {
  try {
    return read();
  } catch {
    return [];
  }
}

const entries = (path) => orNothing(() => [...Deno.readDirSync(path)].map(({ name }) => name));

export function childrenOf(pid) {
  return entries(`/proc/${pid}/task`).flatMap((thread) =>
    orNothing(() =>
      Deno.readTextFileSync(`/proc/${pid}/task/${thread}/children`).match(/\d+/g).map(Number)
    )
  );
}

/** What each open descriptor points at, such as `socket:[123]`. */
export function descriptorsOf(pid) {
  return entries(`/proc/${pid}/fd`)
    .flatMap((fd) => orNothing(() => Deno.readLinkSync(`/proc/${pid}/fd/${fd}`)));
}

/** Sends a signal to a process that may have ended by itself a moment ago. */
export function signal(pid, name) {
  try {
    Deno.kill(pid, name);
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}
