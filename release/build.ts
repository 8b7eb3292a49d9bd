// deno task build [--offline]: makes dist/tagalong for this machine.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { compileAssemblies } from "./assemblies.ts";
import { ROOT } from "./bundle.ts";
import { compile, selfExtracting } from "./executables.ts";

const { values } = parseArgs({ options: { offline: { type: "boolean" } } });
const output = join(ROOT, "dist", Deno.build.os === "windows" ? "tagalong.exe" : "tagalong");
await compileAssemblies().catch((error) => {
  if (!(error instanceof Deno.errors.NotFound)) throw error;
  console.warn("There is no .NET SDK on PATH, so the Casualties Unknown mod was not compiled.");
});
await (values.offline ? selfExtracting(output) : compile(output));
console.log(output);
