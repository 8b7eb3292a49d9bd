import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { TICKET_MINUTES } from "../../../app/dashboard/passes.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { startBridge } from "../../support/bridge.ts";
import { scratchHome } from "../../support/home.ts";
import { joinAsPage, openPageSocket, ticketFor } from "../../support/page_socket.ts";
import { addPuppet } from "../../support/puppet.ts";
import { fakeClock, until } from "../../support/time.ts";

const refused = (answer) => assert.equal(answer.error?.code, "forbidden");

Deno.test("a page can call nothing until it has joined with a true pass", async () => {
  await using bridge = startBridge();
  await using page = await openPageSocket(bridge.port);
  refused(await page.ask({ type: "call", name: "stop", args: {} }));
  refused(await page.ask({ type: "join", name: "me", secret: "guess" }));
  const { value: proof } = await page.ask({ type: "prove", name: "me", challenge: "" });
  refused(await page.ask({ type: "join", name: "me", secret: proof.slice(0, 32) }));
  refused(await page.ask({ type: "call", name: "stop", args: {} }));
  assert.ok(!bridge.core.holds.stopped());
});

Deno.test("a ticket works once, for a few minutes, and only if the token signed it", async () => {
  await using bridge = startBridge();
  await using page = await openPageSocket(bridge.port);
  const redeem = (ticket) => page.ask({ type: "redeem", ticket });
  const [ticket, late] = [ticketFor(bridge.host), ticketFor(bridge.host)];
  const { value: pass } = await redeem(ticket);
  assert.ok(pass.secret);
  assert.ok(!JSON.stringify([ticket, pass]).includes(bridge.host.token));
  for (const bad of [ticket, `${ticket}-`, "", ticketFor({ token: "other", port: bridge.port })]) {
    refused(await redeem(bad));
  }
  using clock = fakeClock();
  clock.tick(TICKET_MINUTES * 60_000 + 1);
  refused(await redeem(late));
});

Deno.test("the next host takes the page's pass, but not a ticket that may be spent", async () => {
  using home = scratchHome();
  const first = startBridge({ home });
  const ticket = ticketFor(first.host);
  const { pass, closed } = await joinAsPage(first.host);
  await first.host.close();
  await closed;
  await using second = startBridge({ home });
  await using page = await openPageSocket(second.port);
  refused(await page.ask({ type: "redeem", ticket }));
  await page.ask({ type: "join", ...pass });
  await page.value("stop");
  assert.ok(second.core.holds.stopped());
});

Deno.test("a malformed or overlong message ends the socket", async () => {
  await using bridge = startBridge();
  const bad = [["{", 1008], ['[1,{"type":"x"}]', 1008], [" ".repeat(LIMITS.bodyBytes + 1), 1009]];
  for (const [message, code] of bad) {
    await using page = await openPageSocket(bridge.port);
    page.socket.send(message);
    assert.equal((await page.closed).code, code);
  }
});

Deno.test("another site can neither fetch the page nor open its socket", async () => {
  await using bridge = startBridge();
  for (const path of ["/", "/dashboard/socket"]) {
    const response = await fetch(bridge.url + path, { headers: { origin: "http://localhost:1" } });
    assert.equal(response.status, 403, await response.text());
  }
});

Deno.test("every file of the page is served without its types, under a strict policy", async () => {
  await using bridge = startBridge();
  const folder = join(import.meta.dirname, "../../../app/dashboard/page");
  const scripts = readdirSync(folder, { recursive: true }).map((name) => name.replaceAll("\\", "/"))
    .filter((name) => /\.(tsx?|css|svg)$/.test(name) && name !== "wire.ts");
  for (const path of ["/", ...scripts.map((name) => `/dashboard/${name}`)]) {
    const response = await fetch(bridge.url + path);
    assert.equal(response.status, 200, path);
    assert.doesNotMatch(await response.text(), /import type|wire\.ts|from ?["']preact/);
    const policy = response.headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'.*frame-ancestors 'none'/);
  }
});

Deno.test("the dashboard's commands are the player's alone", async () => {
  const rules = [{ name: "sly", condition: "health > 0", action: "dashboard.start_demo" }];
  await using bridge = startBridge({ files: { "rules/mine.jsonc": { rules } } });
  const own = () => bridge.core.commands.all.filter(({ name }) => name.startsWith("dashboard."));
  assert.deepEqual(own(), [], "nothing is loaded before a page is opened");
  await using page = await joinAsPage(bridge.host);
  assert.ok(own().every(({ needs, controlsBridge }) => needs === "player" && controlsBridge));

  await bridge.fails("forbidden", "dashboard.apply_setup", { path: "x" });
  await bridge.fails("forbidden", "run_command", { name: "dashboard.plan_setup" });
  assert.doesNotMatch(await bridge.value("list_commands"), /dashboard/);
  const code = 'return await call("dashboard.plan_setup")';
  await bridge.connect({ player: true }).fails("forbidden", "run_script", { code });

  addPuppet(bridge.core);
  const { last_error, why } = await until(async () =>
    (await page.value("list_rules")).rules.find((it) => it.last_error || it.status === "problem")
  );
  assert.match(last_error ?? why, /only the player may/);
  assert.equal((await page.value("dashboard.look")).demoRunning, false);
});
