// The cases of storage_test.ts, which runs them in a mount namespace of their own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { startBridge } from "../../support/bridge.ts";
import { scratchHome } from "../../support/home.ts";
import { plugin } from "../../support/plugins.ts";
import { tagalong } from "../../support/process.ts";
import { addPuppet } from "../../support/puppet.ts";

const MISHAPS = {
  "a full disk": {
    cause: /space/i,
    begin: (home) => assert.throws(() => home.write("filler", "x".repeat(2 ** 20))),
    end: (home) => Deno.removeSync(join(home.path, "filler")),
  },
  "a read-only home": {
    cause: /read-only/i,
    begin: (home) => execFileSync("mount", ["-o", "remount,bind,ro", home.path]),
    end: (home) => execFileSync("mount", ["-o", "remount,bind,rw", home.path]),
  },
};

function smallHome() {
  const home = scratchHome();
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=256k", "none", home.path]);
  return {
    ...home,
    [Symbol.dispose]() {
      execFileSync("umount", ["--lazy", home.path]);
      home[Symbol.dispose]();
    },
  };
}

function contents({ path }) {
  const files = readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
  return Object.fromEntries(files.map((file) => [file, Deno.readTextFileSync(file)]));
}

const HEAL = {
  name: "heal",
  condition: "health < 30",
  action: "use_item",
  parameters: { item: "a" },
};

for (const [name, { cause, begin, end }] of Object.entries(MISHAPS)) {
  Deno.test(`on ${name}, a change is refused with the cause, and nothing is lost`, async () => {
    using home = smallHome();
    home.write("rules/mine.jsonc", { rules: [{ ...HEAL, name: "mine", condition: "health < 0" }] });
    await using bridge = startBridge({ home });
    const puppet = addPuppet(bridge.core);
    const player = bridge.connect({ player: true });
    const draft = { name: "kept", description: "Kept.", code: "return 1;" };
    await bridge.value("set_contingency", { rules: [HEAL] });
    await bridge.value("save_command", draft);
    begin(home);
    const before = contents(home);

    assert.match(await bridge.fails("storage", "set_contingency", { rules: [] }), cause);
    assert.match(await bridge.fails("storage", "save_command", { ...draft, code: "2" }), cause);
    assert.match(await player.fails("storage", "add_starter_rules"), cause);
    assert.deepEqual(contents(home), before);
    assert.equal(await bridge.value("kept"), 1);
    puppet.set({ health: 10 });
    assert.equal((await puppet.next()).name, "use_item");

    end(home);
    await bridge.value("set_contingency", { rules: [] });
  });

  Deno.test(`on ${name}, stop and resume work, and say what a restart would undo`, async () => {
    using home = smallHome();
    await using bridge = startBridge({ home });
    const puppet = addPuppet(bridge.core);
    const walk = bridge.fails("cancelled", "move_to", { x: 1, y: 1 });
    await puppet.next();
    begin(home);

    for (const [verb, holders] of [["stop", ["the player"]], ["resume", undefined]]) {
      const { code, stdout, stderr } = await tagalong([verb], { home, port: bridge.port });
      assert.equal(code, 0, stderr);
      assert.match(stdout, /restart/);
      assert.match(stdout, cause);
      assert.deepEqual((await bridge.value("status")).rules_held_by, holders);
    }
    await walk;
  });

  Deno.test(`on ${name}, a home that has been used starts, and a new one says why not`, async () => {
    using used = smallHome();
    await startBridge({ home: used })[Symbol.asyncDispose]();
    used.write("commands/answer.ts", plugin("return 42;"));
    begin(used);
    await using bridge = startBridge({ home: used });
    assert.equal(await bridge.value("answer"), 42);

    using fresh = smallHome();
    begin(fresh);
    const { code, stderr } = await tagalong(["mcp"], { home: fresh, port: 0 });
    assert.notEqual(code, 0);
    assert.match(stderr, cause);
  });
}
