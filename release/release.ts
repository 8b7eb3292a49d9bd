// deno task release [--offline]: fills dist/release with everything that a release offers.
import { zipSync } from "fflate";
import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { COMPILED, MOD_FILES, PLUGIN_FILES } from "../bridge-plugin/casualties/mod.ts";
import project from "../package.json" with { type: "json" };
import { compileAssemblies } from "./assemblies.ts";
import { ROOT, run } from "./bundle.ts";
import { compile, selfExtracting } from "./executables.ts";

interface Platform {
  name: string;
  target: string;
  /** The system's name in an MCP bundle. */
  system: "win32" | "darwin" | "linux";
}

const PLATFORMS: Platform[] = [
  { name: "windows-x64", target: "x86_64-pc-windows-msvc", system: "win32" },
  { name: "windows-arm64", target: "aarch64-pc-windows-msvc", system: "win32" },
  { name: "macos-x64", target: "x86_64-apple-darwin", system: "darwin" },
  { name: "macos-arm64", target: "aarch64-apple-darwin", system: "darwin" },
  { name: "linux-x64", target: "x86_64-unknown-linux-gnu", system: "linux" },
  { name: "linux-arm64", target: "aarch64-unknown-linux-gnu", system: "linux" },
];

/** Each archive's name, the folder that it is made of, and the folder that it unpacks to. */
const MODS = [
  ["luanti", "bridge-plugin/luanti/tagalong", "tagalong"],
  ["dotnet", "bridge-plugin/dotnet", "tagalong-dotnet"],
];

/** Archives of compiled plugins, to unpack into a game's folder. */
const PLUGINS = { bepinex: PLUGIN_FILES, casualties: MOD_FILES };

const { values: { offline } } = parseArgs({ options: { offline: { type: "boolean" } } });
const folder = join(ROOT, "dist", "release");
const pathOf = (what: string): string => join(folder, `tagalong-${project.version}-${what}`);
rmSync(folder, { recursive: true, force: true });
await compileAssemblies();

for (const platform of PLATFORMS.filter(({ target }) => !offline || target === Deno.build.target)) {
  const suffix = platform.system === "win32" ? ".exe" : "";
  const executable = pathOf(platform.name + suffix);
  await (offline ? selfExtracting(executable) : compile(executable, platform.target));
  const bundle = mcpBundle(platform, `tagalong${suffix}`, await Deno.readFile(executable));
  await Deno.writeFile(pathOf(`${platform.name}.mcpb`), bundle);
}

for (const [name, source, prefix] of MODS) {
  const flags = ["--format=zip", `--prefix=${prefix}/`, "--add-file=LICENSE"];
  await Deno.writeFile(
    pathOf(`${name}.zip`),
    await run("git", "archive", ...flags, `HEAD:${source}`),
  );
}

for (const [name, files] of Object.entries(PLUGINS)) {
  const Tagalong = Object.fromEntries([
    ["LICENSE", Deno.readFileSync(join(ROOT, "LICENSE"))],
    ...files.map((file) => [file, Deno.readFileSync(join(COMPILED, file))]),
  ]);
  await Deno.writeFile(pathOf(`${name}.zip`), zipSync({ BepInEx: { plugins: { Tagalong } } }));
}

const names = [...Deno.readDirSync(folder)].map(({ name }) => name).sort();
const sums = names.map((name) =>
  `${hash("sha256", Deno.readFileSync(join(folder, name)))}  ${name}\n`
);
await Deno.writeTextFile(join(folder, "SHA256SUMS"), sums.join(""));
console.log(sums.join(""));

/** One for each platform, since a bundle's manifest cannot choose by processor. */
function mcpBundle({ system }: Platform, name: string, executable: Uint8Array): Uint8Array {
  const { version, description, license } = project;
  const manifest = {
    manifest_version: "0.3",
    name: "tagalong",
    display_name: "Tagalong",
    version,
    description,
    license,
    author: { name: "The Tagalong authors" },
    server: {
      type: "binary",
      entry_point: `server/${name}`,
      mcp_config: { command: `\${__dirname}/server/${name}`, args: ["mcp"] },
    },
    tools_generated: true,
    compatibility: { platforms: [system] },
  };
  const UNIX = 3;
  return zipSync({
    "manifest.json": new TextEncoder().encode(JSON.stringify(manifest, null, 2)),
    [`server/${name}`]: [executable, { os: UNIX, attrs: 0o100755 << 16 }],
  });
}
