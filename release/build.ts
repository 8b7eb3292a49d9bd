// deno task build [--offline]: makes dist/tagalong for this machine.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "./bundle.ts";
import { compile, selfExtracting } from "./executables.ts";

const { values } = parseArgs({ options: { offline: { type: "boolean" } } });
const output = join(ROOT, "dist", Deno.build.os === "windows" ? "tagalong.exe" : "tagalong");
await (values.offline ? selfExtracting(output) : compile(output));
console.log(output);
