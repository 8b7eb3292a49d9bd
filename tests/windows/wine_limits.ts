/** Loaded before each test file under Wine. It skips the tests that need what Wine lacks. */

/** The names of the tests that each limit of Wine rules out. None is skipped on real Windows. */
const LIMITS = {
  "Wine makes no symbolic links": [
    "a linked file is saved where the link leads",
    "a project is found through a link to its folder",
    "no link leads a plugin out of the commands folder",
    "save_command does not follow a link out of the folder",
  ],
  "Wine does not always tell a socket that the process at its other end was killed": [
    "three at once heal once, and a cooldown and a hold outlast each killed host",
    "tagalong stop ends what a killed AI client left running",
    "of two processes only the host thinks, and the other carries on when it is killed",
  ],
  "Wine takes minutes to start twenty processes that all keep its one server busy": [
    "a client's seventeenth script is refused, and holds up nobody else",
  ],
};

const limitOf = new Map(
  Object.entries(LIMITS).flatMap(([limit, names]) => names.map((name) => [name, limit])),
);

/** So that a test that hangs fails, and the rest still run. */
const TIMEOUT_MS = 300_000;

Deno.test = new Proxy(Deno.test, {
  apply(test, _, args) {
    const parts = args.map((it) =>
      typeof it === "string" ? { name: it } : typeof it === "function" ? { fn: it } : it
    );
    const definition = Object.assign({ timeout: TIMEOUT_MS }, ...parts);
    const limit = limitOf.get(definition.name);
    test(
      limit ? { ...definition, name: `${definition.name} (${limit})`, ignore: true } : definition,
    );
  },
});
