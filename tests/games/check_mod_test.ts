import assert from "node:assert/strict";
import { dotnetBuild, startMono } from "../support/dotnet.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { startLuanti } from "../support/luanti.ts";
import { tagalong } from "../support/process.ts";

async function assertPasses(port) {
  using home = scratchHome();
  const { code, stdout, stderr } = await tagalong(["check-mod", "--changes"], { home, port });
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /^ok +cancel:/m);
  assert.doesNotMatch(stdout, /no companion/);
}

Deno.test("the Luanti mod passes check-mod", async () => {
  const port = freePort();
  await using _ = await startLuanti(`http://127.0.0.1:${port}`);
  await assertPasses(port);
});

Deno.test("the C# library passes check-mod", async () => {
  await dotnetBuild();
  const port = freePort();
  await using _ = startMono(port);
  await assertPasses(port);
});
