import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { readIfPresent, saveWithBackup, writeAtomically } from "../../lib/files.ts";
import { scratchHome } from "../support/home.ts";

Deno.test("a file error gives the path and the cause in plain words", () => {
  using home = scratchHome({ "folder/file": "" });
  const [folder, below] = [join(home.path, "folder"), join(home.path, "folder", "file", "a")];
  const isFolder = "it is a folder, not a file.";
  for (
    const [attempt, message] of [
      [() => readIfPresent(folder), `Cannot read ${folder}: ${isFolder}`],
      [() => writeAtomically(folder, ""), `Cannot save ${folder}: ${isFolder}`],
      [() => saveWithBackup(folder, ""), `Cannot back up ${folder}: ${isFolder}`],
      [() => writeAtomically(below, ""), /^Cannot save .*: a file is where a folder should be/],
      [() => writeAtomically(join(folder, "a".repeat(300)), ""), /^Cannot save .*a: [^(]*\.$/],
    ]
  ) assert.throws(attempt, { code: "storage", message });
  assert.deepEqual([...Deno.readDirSync(home.path)].map(({ name }) => name), ["folder"]);
});

Deno.test("a linked file is saved where the link leads", () => {
  using home = scratchHome({ "dotfiles/a.json": "old" });
  const [link, file] = [join(home.path, "a.json"), join(home.path, "dotfiles", "a.json")];
  Deno.symlinkSync(file, link);
  writeAtomically(link, "new");
  assert.deepEqual([Deno.readLinkSync(link), Deno.readTextFileSync(file)], [file, "new"]);
});

/** Opens a file as a virus scanner may, sharing it with nobody, for so many of Tagalong's pauses. */
function scanning(path, pauses) {
  const kernel = Deno.dlopen("kernel32.dll", {
    CreateFileW: {
      parameters: ["buffer", "u32", "u32", "pointer", "u32", "u32", "pointer"],
      result: "pointer",
    },
    CloseHandle: { parameters: ["pointer"], result: "i32" },
  });
  const [READ, UNSHARED, EXISTING] = [0x80000000, 0, 3];
  const name = Buffer.from(`${path}\0`, "utf16le");
  const handle = kernel.symbols.CreateFileW(name, READ, UNSHARED, null, EXISTING, 0, null);
  const { wait } = Atomics;
  Atomics.wait = () => --pauses === 0 && kernel.symbols.CloseHandle(handle);
  return {
    [Symbol.dispose]() {
      Atomics.wait = wait;
      if (pauses > 0) kernel.symbols.CloseHandle(handle);
      kernel.close();
    },
  };
}

Deno.test("on Windows, a file that a scanner has open is waited for, but not for ever", {
  ignore: Deno.build.os !== "windows",
}, () => {
  using home = scratchHome({ "a.json": "old" });
  const path = join(home.path, "a.json");
  {
    using _ = scanning(path, 3);
    writeAtomically(path, "new");
  }
  {
    using _ = scanning(path, Infinity);
    assert.throws(() => writeAtomically(path, "lost"), /Cannot save .*a.json: .*another program/);
    assert.throws(() => readIfPresent(path), /Cannot read .*a.json: another program is using it/);
  }
  using _ = scanning(path, 3);
  assert.equal(new TextDecoder().decode(readIfPresent(path)), "new");
});
