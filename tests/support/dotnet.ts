import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const CASTLE = here("dotnet/castle.jsonc");
export const LIBRARY = here("../../bridge-plugin/dotnet/Tagalong");
export const HOST = here("dotnet/bin/Release/net462");

export function hasMono() {
  try {
    return ["mono", "dotnet"].every((it) =>
      new Deno.Command(it, { args: ["--version"] }).outputSync().success
    );
  } catch {
    return false;
  }
}

/**
 * Builds, unless no C# source has changed since it last did. Each test file asks, and even a build
 * with nothing to do takes seconds. `output` is a folder that the build makes.
 */
export async function buildIfChanged(project, output, build) {
  const sources = globSync("{bridge-plugin,tests/support}/**/*.{cs,csproj,props,targets}", {
    cwd: here("../.."),
    exclude: ["**/bin", "**/obj"],
  });
  const times = sources.sort().map((it) => `${it} ${statSync(here(`../../${it}`)).mtimeMs}`).join();
  const stamp = `${project}/obj/built-from.txt`;
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === times) return;
  await build();
  writeFileSync(stamp, times);
}

export function dotnetBuild(project = here("dotnet")) {
  return buildIfChanged(project, `${project}/bin`, async () => {
    const { success, stdout } = await new Deno.Command("dotnet", {
      args: ["build", project, "-c", "Release", "--disable-build-servers"],
      env: { DOTNET_NOLOGO: "1", DOTNET_CLI_TELEMETRY_OPTOUT: "1" },
    }).output();
    assert.ok(success, new TextDecoder().decode(stdout));
  });
}

/** The host program under Mono: the arena, or with `bindings` the castle. Build it first. */
export function startMono(port, { bindings, env, folder = HOST } = {}) {
  const child = new Deno.Command("mono", {
    args: [`${folder}/Host.exe`, ...bindings ? [bindings] : []],
    env: { TAGALONG_PORT: String(port), ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
    // A host that hangs must not hang the run.
    signal: AbortSignal.timeout(120_000),
  }).spawn();
  const ended = child.output().then(({ code, stdout, stderr }) => ({
    code,
    stdout: new TextDecoder().decode(stdout),
    stderr: new TextDecoder().decode(stderr),
  }));
  let closing;
  const quit = () => closing ??= child.stdin.close().then(() => ended);
  return { quit, [Symbol.asyncDispose]: quit };
}
