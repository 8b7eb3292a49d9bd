import { join } from "node:path";
import { RUN_BUNDLE } from "../../app/executable.ts";
import { bundle } from "../../release/bundle.ts";
import { openBrowser } from "../support/browser.ts";
import { freePort, scratchHome } from "../support/home.ts";
import { until } from "../support/time.ts";

Deno.test("the page works from the bundle, with no source or library on disk", async () => {
  using folder = scratchHome();
  using home = scratchHome();
  await bundle("main.ts", folder.path);
  await using child = new Deno.Command(Deno.execPath(), {
    args: [...RUN_BUNDLE, join(folder.path, "main.js"), "serve", "--demo"],
    cwd: folder.path,
    env: {
      TAGALONG_HOME: home.path,
      TAGALONG_PORT: `${freePort()}`,
      DENO_DIR: join(folder.path, "cache"),
    },
    stdout: "piped",
  }).spawn();
  let output = "";
  child.stdout.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (output += text) }));
  const [address] = await until(() => output.match(/http\S+ticket\S+/), { seconds: 60 });
  await using browser = await openBrowser(address);
  await browser.click("Play", "link");
  await browser.click("Bring in the companion");
  await browser.sees("Follow me");
  await browser.click("Companion", "link");
  await browser.sees("It remembers nothing here yet.");
});
