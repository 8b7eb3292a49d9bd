import assert from "node:assert/strict";
import { join } from "node:path";
import { readToken } from "../../../app/home/tokens.ts";
import { startBridge } from "../../support/bridge.ts";
import { scratchDesktop } from "../../support/desktop.ts";
import { openPageSocket } from "../../support/page_socket.ts";
import { commandLine, tagalong } from "../../support/process.ts";
import { until } from "../../support/time.ts";

const unix = { ignore: Deno.build.os === "windows" };

async function admits(address) {
  const { port, searchParams } = new URL(address);
  await using page = await openPageSocket(port);
  return "value" in await page.ask({ type: "redeem", ticket: searchParams.get("ticket") });
}

Deno.test("a double-click opens the running host's dashboard, and outlives it", unix, async () => {
  await using desktop = scratchDesktop();
  const first = startBridge(desktop);
  const { address, says, output } = await desktop.doubleClick();
  await says(/^Attached/);
  assert.ok(await admits(address));
  assert.ok(!(address + output()).includes(readToken(desktop.home.path)));
  await first.host.close();
  await until(() => fetch(`${first.url}/health`).then((it) => it.json(), () => false));
});

Deno.test("serve prints the address and opens nothing", unix, async () => {
  await using desktop = scratchDesktop();
  const path = join(desktop.home.path, "evening.jsonl");
  const serve = desktop.start("serve", "--demo", "--record", path);
  const [address] = await serve.says(/http\S+ticket\S+/);
  assert.ok(await admits(address));
  await until(() => Deno.readTextFileSync(path).includes('"game":"demo","state"'));
  assert.deepEqual(desktop.opened(), []);
});

Deno.test(
  "attached, serve has the host run the demo, and records once it hosts",
  unix,
  async () => {
    await using desktop = scratchDesktop();
    const first = startBridge(desktop);
    const path = join(desktop.home.path, "evening.jsonl");
    const serve = desktop.start("serve", "--demo", "--record", path);
    await serve.says(/Not recording yet/);
    await first.game("demo");
    await first.host.close();
    await serve.says(/Recording to/);
    await until(() => Deno.readTextFileSync(path).includes('"game":"demo","state"'));
  },
);

const DAMAGED = { files: { "state/holds.json": "{ oops" } };

Deno.test("a failed start with no console ends at once, saying why", unix, async () => {
  await using desktop = scratchDesktop(DAMAGED);
  const { code, stderr } = await tagalong([], desktop);
  assert.equal(code, 1);
  assert.match(stderr, /holds\.json is damaged/);
  assert.deepEqual(desktop.opened(), []);
});

// util-linux's `script` gives the program a terminal.
const linux = { ignore: Deno.build.os !== "linux" };

Deno.test("a failed double-click keeps its console until Enter", linux, async () => {
  await using desktop = scratchDesktop(DAMAGED);
  const { command, args, env } = commandLine([], desktop);
  const line = [command, ...args].map((word) => `'${word}'`).join(" ");
  const options = { args: ["-qec", line, "/dev/null"], env, stdin: "piped", stdout: "piped" };
  const child = new Deno.Command("script", options).spawn();
  let shown = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (!(shown += text).endsWith("[Enter] ")) continue;
    await child.stdin.getWriter().write(new TextEncoder().encode("\n"));
  }
  assert.match(shown, /damaged.*To close this window, press \[Enter\] \r\n/s);
  assert.equal((await child.status).code, 1);
});

Deno.test("the dashboard's commands need no page, and are no news to an AI client", async () => {
  await using bridge = startBridge();
  await bridge.connection.tools();
  let notices = 0;
  bridge.connection.toolsChanged.add(() => notices++);
  assert.equal(bridge.core.commands.get("dashboard.look"), undefined);
  const player = bridge.connect({ player: true });
  await player.value("load_dashboard");
  await player.value("dashboard.look");
  assert.equal(notices, 0);
  bridge.home.write("config.jsonc", { tools: { pin: { rim: ["rimworld_pause_game"] } } });
  await until(() => notices);
});
