import { dirname, join } from "node:path";

export { freePort } from "../../links/free_port.ts";

/** A scratch home folder holding `files`. Objects are written as JSON. */
export function scratchHome(files = {}, prefix = "tagalong-") {
  const path = Deno.makeTempDirSync({ prefix });
  function write(name, content) {
    Deno.mkdirSync(dirname(join(path, name)), { recursive: true });
    Deno.writeTextFileSync(
      join(path, name),
      typeof content === "string" ? content : JSON.stringify(content),
    );
  }
  for (const [name, content] of Object.entries(files)) write(name, content);
  function remove() {
    try {
      Deno.removeSync(path, { recursive: true });
    } catch (error) {
      // Windows keeps a folder for as long as anything has a file in it open.
      if (Deno.build.os !== "windows") throw error;
    }
  }
  return { path, write, [Symbol.dispose]: remove };
}
