// deno run -A release/assemblies.ts: compiles the Casualties Unknown mod and the BepInEx plugin.
import { join } from "node:path";
import { COMPILED, MOD_FILES } from "../bridge-plugin/casualties/mod.ts";
import { ROOT } from "./bundle.ts";

const PROJECT = join(ROOT, "bridge-plugin", "casualties");

/** Needs the .NET SDK and, outside Windows, Mono. */
export async function compileAssemblies(): Promise<void> {
  const args = ["build", PROJECT, "-c", "Release", "--disable-build-servers"];
  const { success, stdout } = await new Deno.Command("dotnet", { args }).output();
  if (!success) throw new Error(`dotnet build failed:\n${new TextDecoder().decode(stdout)}`);
  await Deno.mkdir(COMPILED, { recursive: true });
  for (const name of MOD_FILES) {
    await Deno.copyFile(join(PROJECT, "bin", "Release", "net462", name), join(COMPILED, name));
  }
}

if (import.meta.main) await compileAssemblies();
