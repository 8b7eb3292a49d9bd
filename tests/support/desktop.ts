import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort, scratchHome } from "./home.ts";
import { spawnTagalong } from "./process.ts";
import { until } from "./time.ts";

/** Notes what it was asked to open, in place of the desktop's own opener. */
const OPENER = '#!/bin/sh\necho "$1" >> "$HOME/opened"\n';

/** A player's Unix account in a scratch folder, where `user` are the files of their AI clients. */
export function scratchDesktop({ files, user: userFiles } = {}) {
  const home = scratchHome(files);
  const user = scratchHome({ "bin/xdg-open": OPENER, "bin/open": OPENER, ...userFiles });
  for (const name of ["xdg-open", "open"]) Deno.chmodSync(join(user.path, "bin", name), 0o755);
  const cache = Deno.build.os === "darwin" ? "Library/Caches" : ".cache";
  const env = {
    HOME: user.path,
    XDG_CONFIG_HOME: "",
    CODEX_HOME: "",
    DENO_DIR: Deno.env.get("DENO_DIR") ??
      join(Deno.env.get("XDG_CACHE_HOME") ?? join(homedir(), cache), "deno"),
    PATH: `${join(user.path, "bin")}${delimiter}${Deno.env.get("PATH")}`,
  };
  const place = { home, port: freePort(), env };
  const running = [];
  const log = join(user.path, "opened");
  const opened = () => existsSync(log) ? Deno.readTextFileSync(log).split("\n").slice(0, -1) : [];

  /** Starts `tagalong ARGS`. */
  function start(...args) {
    const child = spawnTagalong(args, place);
    let output = "";
    const read = async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) output += text;
    };
    const ended = Promise.all([child.status, read(child.stdout), read(child.stderr)]);
    const process = {
      output: () => output,
      /** Resolves with the match once it has printed something like `pattern`. */
      says: (pattern) => until(() => output.match(pattern), { what: pattern, seconds: 60 }),
      async end() {
        await child.stdin.close().catch(() => {});
        await Promise.try(() => child.kill()).catch(() => {});
        await ended;
      },
    };
    running.push(process);
    return process;
  }

  return {
    ...place,
    user,
    opened,
    start,
    /** Resolves with the process, and the address that it gave the browser. */
    async doubleClick() {
      const before = opened().length;
      const process = start();
      return { ...process, address: await until(() => opened()[before], { seconds: 60 }) };
    },
    async [Symbol.asyncDispose]() {
      for (const process of running.reverse()) await process.end();
      home[Symbol.dispose]();
      user[Symbol.dispose]();
    },
  };
}
