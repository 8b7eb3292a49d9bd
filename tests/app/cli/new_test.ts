import assert from "node:assert/strict";
import { join } from "node:path";
import { scratchHome } from "../../support/home.ts";
import { tagalong } from "../../support/process.ts";

Deno.test("new command writes a file that runs and type-checks, and overwrites nothing", async () => {
  using home = scratchHome({ "commands/tsconfig.json": "{}" });
  const place = { home, port: 0 };
  const folder = join(home.path, "commands");
  assert.equal((await tagalong(["new", "command", "Greet-Me"], place)).code, 0);
  const [run, check, ...refused] = await Promise.all([
    tagalong(["call", "greet_me", "name=Ada"], place),
    new Deno.Command(Deno.execPath(), { args: ["check", "--no-lock", "greet_me.ts"], cwd: folder })
      .output(),
    ...["greet_me", "say", "../up"].map((name) => tagalong(["new", "command", name], place)),
  ]);
  assert.deepEqual([run.code, run.stdout], [0, "Hello, Ada!\n"]);
  assert.ok(check.success, new TextDecoder().decode(check.stderr));
  assert.deepEqual(refused.map(({ code }) => code), [2, 2, 2]);
  assert.equal(Deno.readTextFileSync(join(folder, "tsconfig.json")), "{}");
});
