// Fails on an import circle, type imports included, and on a game's name in shared code.
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT, run } from "./bundle.ts";

interface Module {
  specifier: string;
  dependencies?: { code?: { specifier: string }; type?: { specifier: string } }[];
}

const ENTRIES = ["main.ts", "app/dashboard/page/main.tsx"];
const SHARED = ["app", "commands", "contingency", "core", "lib", "mind"];
const GAME_NAMES = /luanti|minetest|voxelibre|casualties|rimworld|worldbox|godot|\bunity/i;

async function circlesFrom(entry: string): Promise<string[]> {
  const json = new TextDecoder().decode(await run(Deno.execPath(), "info", "--json", entry));
  const modules: Module[] = JSON.parse(json).modules;
  const imports = new Map(modules.map(({ specifier, dependencies = [] }) => [
    specifier,
    dependencies.flatMap(({ code, type }) => (code ?? type)?.specifier ?? []),
  ]));
  const circles: string[] = [];
  const seen = new Set<string>();
  function visit(file: string, trail: string[]): void {
    if (trail.includes(file)) {
      const files = [...trail.slice(trail.indexOf(file)), file];
      circles.push(
        `Import circle: ${files.map((it) => relative(ROOT, fileURLToPath(it))).join(" > ")}`,
      );
    } else if (file.startsWith("file:") && !seen.has(file)) {
      seen.add(file);
      for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
    }
  }
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

function gameNamesIn(folder: string): string[] {
  const files = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return files.filter((name) => /\.tsx?$/.test(name)).flatMap((name) => {
    const found = Deno.readTextFileSync(join(ROOT, folder, name)).match(GAME_NAMES);
    return found
      ? `${join(folder, name)} names ${found[0]}. That belongs in games/ or links/.`
      : [];
  });
}

const circles = await Promise.all(ENTRIES.map(circlesFrom));
const problems = [...circles.flat(), ...SHARED.flatMap(gameNamesIn)];
for (const problem of problems) console.error(problem);
Deno.exit(problems.length ? 1 : 0);
