import assert from "node:assert/strict";
import { VERSION } from "../../app/version.ts";

Deno.test("the mods and the changelog carry the version in package.json", () => {
  const files = [
    "CHANGELOG.md",
    "bridge-plugin/dotnet/Directory.Build.props",
    "bridge-plugin/dotnet/BepInEx/Plugin.cs",
    "bridge-plugin/casualties/CasualtiesPlugin.cs",
  ];
  for (const file of files) {
    const [first] = Deno.readTextFileSync(new URL(`../../${file}`, import.meta.url)).match(
      /\d+\.\d+\.\d+/,
    );
    assert.equal(first, VERSION, file);
  }
});
