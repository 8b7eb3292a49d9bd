import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** Mounts made under this command are seen by nothing else, and end with it. */
const PRIVATELY = ["--map-root-user", "--mount"];
const CASES = fileURLToPath(new URL("rig/cramped_home.ts", import.meta.url));

const canMount = spawnSync("unshare", [...PRIVATELY, "mount", "-t", "tmpfs", "none", "/tmp"]);
const skipped = canMount.status === 0 ? "" : " (skipped: no private mount namespace here)";

Deno.test({
  name: `a full disk or a read-only home folder loses nothing, and stop works${skipped}`,
  ignore: Boolean(skipped),
  fn() {
    const test = [Deno.execPath(), "test", "-A", "--no-check", CASES];
    const { status, stdout, stderr } = spawnSync("unshare", [...PRIVATELY, ...test]);
    assert.equal(status, 0, `${stdout}${stderr}`);
  },
});
