import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { startBridge } from "../../support/bridge.ts";
import { freePort, scratchHome } from "../../support/home.ts";
import { commandLine, tagalong } from "../../support/process.ts";

const windows = { ignore: Deno.build.os !== "windows" };

/** Windows has no signals between processes, only keys pressed in the console that they share. */
const PRESS_CTRL_C = `
  const { symbols } = Deno.dlopen("kernel32.dll", {
    FreeConsole: { parameters: [], result: "i32" },
    AttachConsole: { parameters: ["u32"], result: "i32" },
    GenerateConsoleCtrlEvent: { parameters: ["u32", "u32"], result: "i32" },
  });
  symbols.FreeConsole();
  if (!symbols.AttachConsole(Number(Deno.args[0]))) Deno.exit(2);
  symbols.GenerateConsoleCtrlEvent(0, 0);`;

Deno.test("on Windows, Ctrl+C ends the host in good order", windows, async () => {
  using home = scratchHome();
  const { command, args, env } = commandLine(["serve"], { home, port: freePort() });
  // A hidden window gives it a console of its own.
  const host = spawn(command, args, { env, windowsHide: true });
  using _ = { [Symbol.dispose]: () => host.kill() };
  const exited = once(host, "exit");
  await once(host.stdout, "data");
  const press = ["eval", PRESS_CTRL_C, `${host.pid}`];
  assert.notEqual((await new Deno.Command(Deno.execPath(), { args: press }).output()).code, 2);
  assert.deepEqual(await exited, [0, null]);
});

Deno.test("a launched game outlives the process that launched it", async () => {
  const game = fileURLToPath(import.meta.resolve("../../support/launched_game.ts"));
  const launch = { command: Deno.execPath(), args: ["run", "-A", "--no-config", game] };
  using home = scratchHome({ "config.jsonc": { games: { rim: { link: "gabp", launch } } } });
  const { stdout, stderr } = await tagalong(["call", "launch_game"], { home, port: freePort() });
  assert.match(stdout, /^rim is running and connected/, stderr);
  await using bridge = startBridge({ home });
  await bridge.game("rim");
  assert.equal(await bridge.value("stop_game"), "rim has stopped.");
});
