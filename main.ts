import { run } from "./app/cli/mod.ts";

Deno.exit(await run(Deno.args));
