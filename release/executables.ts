import { hash } from "node:crypto";
import { cpSync, existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { FEATURES, RUN_BUNDLE } from "../app/executable.ts";
import { COMPILED } from "../bridge-plugin/casualties/mod.ts";
import { bundle, deno, run } from "./bundle.ts";

/** A real executable. Deno downloads the runtime for `target`, by default this machine's. */
export function compile(output: string, target: string = Deno.build.target): Promise<void> {
  return withBundle(output, async (folder) => {
    const flags = ["-A", "--no-check", "--no-config", "--no-npm", ...FEATURES, "--target", target];
    if (existsSync(COMPILED)) flags.push("--include", join(folder, basename(COMPILED)));
    if (target.includes("windows")) {
      const { windowsIcon } = await import("./icon.ts");
      await Deno.writeFile(join(folder, "icon.ico"), windowsIcon());
      flags.push("--icon", join(folder, "icon.ico"));
    }
    await deno("compile", ...flags, "--output", output, join(folder, "main.js"));
  });
}

/** For a Unix machine that cannot download that runtime: a script with this Deno appended. */
export function selfExtracting(output: string): Promise<void> {
  return withBundle(output, async (folder) => {
    await Deno.copyFile(Deno.execPath(), join(folder, "deno"));
    const archive = await run("sh", "-c", 'tar -c -C "$0" . | gzip -1', folder);
    await Deno.writeTextFile(output, extractor(hash("sha256", archive).slice(0, 16)));
    await Deno.writeFile(output, archive, { append: true, mode: 0o755 });
  });
}

async function withBundle(output: string, use: (folder: string) => Promise<void>): Promise<void> {
  await Deno.mkdir(dirname(output), { recursive: true });
  const folder = await Deno.makeTempDir();
  try {
    await bundle("main.ts", folder);
    if (existsSync(COMPILED)) {
      cpSync(COMPILED, join(folder, basename(COMPILED)), { recursive: true });
    }
    await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Unpacks once, under a name of its own, so that copies started together cannot collide. */
function extractor(id: string): string {
  return `#!/bin/sh
case $0 in /*) self=$0 ;; *) self=$PWD/\${0#./} ;; esac
cache=\${XDG_CACHE_HOME:-\${HOME:-\${self%/*}}/.cache}/tagalong
if [ ! -e "$cache/${id}" ]; then
  (
    PATH=$PATH:/usr/bin:/bin
    mkdir -p "$cache" && draft=$(mktemp -d "$cache/files.XXXXXX") || exit
    tail -n +${EXTRACTOR_LINES + 1} "$self" | tar -xzf - -C "$draft" || { rm -rf "$draft"; exit 1; }
    ln -sn "\${draft##*/}" "$cache/${id}" 2> /dev/null || rm -rf "$draft"
  ) || exit
fi
export TAGALONG_EXECUTABLE="$self" DENO_DIR="$cache/${id}/cache" DENO_NO_UPDATE_CHECK=1
exec "$cache/${id}/deno" ${RUN_BUNDLE.join(" ")} "$cache/${id}/main.js" "$@"
`;
}

const EXTRACTOR_LINES = 13;
