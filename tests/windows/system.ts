/** Gets what Windows programs need to run here, once, into a cache outside the repository. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { ROOT } from "../../release/bundle.ts";

export const CACHE = join(
  Deno.env.get("XDG_CACHE_HOME") || join(homedir(), ".cache"),
  "tagalong-tests",
);

/** Runs a program to its end, and returns its output or throws with its errors. */
export function run(program, args, cwd) {
  const { success, stdout, stderr } = new Deno.Command(program, { args, cwd }).outputSync();
  const [output, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${program} ${args.join(" ")} failed:\n${output}${errors}`);
  return output.trim();
}

/** A folder of the cache. `fill` works in a draft, so that an interrupted run leaves no half. */
function cached(name, fill) {
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  console.log(`Making ${folder}. Later runs reuse it.`);
  Deno.mkdirSync(CACHE, { recursive: true });
  const draft = Deno.makeTempDirSync({ dir: CACHE, prefix: "draft-" });
  Deno.chmodSync(draft, 0o755);
  fill(draft);
  Deno.renameSync(draft, folder);
  return folder;
}

/** A Debian 13 system with Wine 10. Deno does not start under the Wine 8 of Debian 12. */
function debian13() {
  return Deno.env.get("TAGALONG_DEBIAN13") || cached("debian13-wine", (draft) => {
    run("debootstrap", ["--variant=minbase", "--include=wine,wine64", "trixie", draft]);
  });
}

/** Where that system sees a path of the cache. */
export function inside(path) {
  return join("/mnt/cache", relative(CACHE, path));
}

/** The null driver lets a program have a window where there is no screen. */
const FIRST_START = `wineboot --init &&
  wine reg add 'HKCU\\Software\\Wine\\Drivers' /v Graphics /d null && wineserver --wait`;

/** The arguments with which `setpriv` runs a Windows program. `packages` is Deno's npm cache. */
export function underWine(packages, command) {
  // Whatever Wine leaves running ends with its process namespace, and that ends with us.
  const enter = (prefix) => [
    ...["--pdeathsig", "KILL", "unshare", "--mount", "--net", "--pid", "--fork", "--kill-child"],
    ...["sh", join(ROOT, "tests/windows/enter.sh"), debian13(), ROOT, CACHE, packages],
    `WINEPREFIX=${inside(prefix)}`,
  ];
  const prefix = cached(
    "wine",
    (draft) => run("setpriv", [...enter(draft), "sh", "-c", FIRST_START]),
  );
  return [...enter(prefix), "wine", ...command];
}

function npmPackage(name, version) {
  return cached(`${name.replace(/\W+/g, "-").slice(1)}-${version}`, (draft) => {
    const tarball = run("npm", ["pack", "--silent", `${name}@${version}`], draft);
    run("tar", ["xzf", tarball, "--strip-components=1"], draft);
    Deno.removeSync(join(draft, tarball));
  });
}

/** The Windows build of the running Deno. */
export function windowsDeno() {
  return join(npmPackage("@deno/win32-x64", Deno.version.deno), "deno.exe");
}

/** Gives `denoDir` the Windows build of the bundler that Deno has downloaded into `ownDir`. */
export function addBundler(denoDir, ownDir) {
  for (const { name } of Deno.readDirSync(join(ownDir, "dl"))) {
    const version = /^esbuild-([\d.]+)/.exec(name)?.[1];
    const target = join(denoDir, "dl", name, "esbuild-win32-x64.exe");
    if (!version || existsSync(target)) continue;
    Deno.mkdirSync(dirname(target), { recursive: true });
    Deno.copyFileSync(join(npmPackage("@esbuild/win32-x64", version), "esbuild.exe"), target);
  }
}
