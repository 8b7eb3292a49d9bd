/**
 * Runs the tests with Deno's Windows build, under Wine, with no network but a loopback of its own.
 * Needs Linux on x64, root, npm, and the packages in .ci/packages/windows.txt.
 *
 *   deno task test:windows              all that `deno task test` runs
 *   deno task test:windows --quick      the part that CI runs
 *   deno task test:windows FILE… [--filter NAME]
 */
import { join } from "node:path";
import { ROOT } from "../../release/bundle.ts";
import { addBundler, CACHE, inside, run, underWine, windowsDeno } from "./system.ts";

const ALL = ["--ignore=tests/games,tests/release,tests/browser", "tests"];

/** What differs most on Windows: the bundle, the sandbox, setup, files and processes. */
const QUICK = [
  "tests/app/plugins/bundled_test.ts",
  "tests/app/plugins/sandbox_test.ts",
  "tests/app/setup_test.ts",
  "tests/commands/launch_test.ts",
  "tests/lib/files_test.ts",
];

// One file at a time: all of Wine's processes wait on one server, so a busy test starves the rest.
const chosen = Deno.args.length ? Deno.args.flatMap((it) => it === "--quick" ? QUICK : it) : ALL;
const deno = (...args) => run(Deno.execPath(), args, ROOT);

// These download each package, and the bundler, for the Deno that has no network.
deno("install", "--entrypoint", "main.ts");
// Each start also asks for the packages' lists of versions, which only a run with no lock keeps.
deno("install", "--no-lock", "--entrypoint", "main.ts");
deno("test", "--no-run", "--no-check", ...ALL);
deno("bundle", "lib/exists.ts");
const { denoDir, npmCache } = JSON.parse(deno("info", "--json"));
addBundler(join(CACHE, "deno"), denoDir);

const args = underWine(npmCache, [
  ...[inside(windowsDeno()), "test", "-A", "--no-check", "--cached-only"],
  ...["--preload", "./tests/windows/wine_limits.ts", ...chosen],
]);
const tests = new Deno.Command("setpriv", { args, stdin: "null", stdout: "piped" }).spawn();
await tests.stdout.pipeTo(Deno.stdout.writable, { preventClose: true });
Deno.exit((await tests.status).code);
