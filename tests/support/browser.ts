import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { addressWithTicket } from "../../app/dashboard/passes.ts";

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** When a test ends the host, the socket fails, and so may the one file that loads late. */
function isFromLostHost(message) {
  const isIcon = message.location().url.endsWith("/icon.svg");
  return message.text().startsWith("WebSocket connection") ||
    (isIcon && /net::ERR_(CONNECTION_|EMPTY_RESPONSE)/.test(message.text()));
}

function findChromium() {
  const found = Deno.env.get("CHROMIUM") ??
    Deno.env.get("PATH").split(delimiter).map((it) => join(it, "chromium")).find(existsSync);
  assert.ok(found, "Install chromium, or set CHROMIUM to a browser's path.");
  return found;
}

/**
 * Chromium on an address, or on an in-process bridge's dashboard. Disposing of it fails the test
 * if the page threw, broke its content policy or asked another origin for anything.
 */
export async function openBrowser(target, options = {}) {
  const address = target.host ? addressWithTicket(target.host.token, target.port) : target;
  const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  const context = await browser.newContext(options);
  const page = await context.newPage();
  page.setDefaultTimeout(Number(Deno.env.get("PAGE_TIMEOUT_MS") ?? 30_000));
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" && !isFromLostHost(message)) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  await page.goto(address);
  return {
    page,
    context,
    click: (name, role = "button") => page.getByRole(role, { name, exact: true }).first().click(),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  };
}
