import { join } from "node:path";
import { existsSync } from "../../lib/exists.ts";
import api from "../../core/api.ts" with { type: "text" };
import project from "../../deno.json" with { type: "json" };
import { writeAtomically } from "../../lib/files.ts";

const API_FILE = "./_tagalong.ts";
const { zod } = project.imports;

/** Deno's editor support reads the first of these; every other TypeScript editor, the other two. */
const SETTINGS = {
  "deno.json": {
    imports: { tagalong: API_FILE, zod },
    nodeModulesDir: "none",
    compilerOptions: { lib: ["deno.worker"] },
  },
  "tsconfig.json": {
    compilerOptions: {
      strict: true,
      noEmit: true,
      target: "esnext",
      module: "preserve",
      allowImportingTsExtensions: true,
      skipLibCheck: true,
      paths: { tagalong: [API_FILE] },
    },
  },
  "package.json": { private: true, type: "module", devDependencies: { zod: zod.split("@")[1] } },
};

/** Writes what an editor needs to understand "tagalong". Plugins run without any of it. */
export function writeEditorFiles(folder: string): void {
  const write = (name: string, text: string): void =>
    writeAtomically(join(folder, name), text, { mode: 0o644 });
  write(API_FILE, `// For editors only. tagalong new command writes this file anew.\n${api}`);
  for (const [name, settings] of Object.entries(SETTINGS)) {
    if (!existsSync(join(folder, name))) write(name, `${JSON.stringify(settings, null, 2)}\n`);
  }
}
