import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "../../release/bundle.ts";
import { scratchHome } from "../support/home.ts";

const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd });

const SOURCES = {
  "a tarball": async (folder) =>
    join(folder, (await run(folder, "npm", "pack", "--silent", ROOT)).stdout.trim()),
  "a git URL": () => `git+${pathToFileURL(ROOT)}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  Deno.test(`the npm package installs from ${name} with no install script, and runs the demo`, async () => {
    using project = scratchHome({ "package.json": {} });
    await run(project.path, "npm", "install", "--ignore-scripts", await source(project.path));
    const { stdout } = await run(
      project.path,
      join(project.path, "node_modules/.bin/tagalong"),
      "demo",
    );
    assert.match(stdout, /heal/i);
  });
}
