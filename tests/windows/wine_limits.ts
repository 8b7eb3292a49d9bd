/** Loaded before each test file under Wine. It skips the tests that need what Wine lacks. */

/** The names of the tests that each limit of Wine rules out. All of them run on real Windows. */
const LIMITS = {
  "Wine makes no symbolic links": [
    "no link leads a plugin out of the commands folder",
    "save_command does not follow a link out of the folder",
  ],
};

const limitOf = new Map(
  Object.entries(LIMITS).flatMap(([limit, names]) => names.map((name) => [name, limit])),
);

Deno.test = new Proxy(Deno.test, {
  apply(test, _, [first, ...rest]) {
    const name = first.name ?? first;
    if (!limitOf.has(name)) return test(first, ...rest);
    test({ name: `${name} (${limitOf.get(name)})`, ignore: true, fn() {} });
  },
});
