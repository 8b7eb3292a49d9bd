import { join } from "node:path";
import { TagalongError } from "../../lib/errors.ts";
import type { Store } from "../../lib/store.ts";
import { readIfPresent, writeAtomically } from "../../lib/files.ts";

/** One JSON file a name, in the home folder's `state/`. */
export function fileStore(home: string): Store {
  const pathOf = (name: string): string => join(home, "state", `${name}.json`);
  return {
    read(name): unknown {
      const bytes = readIfPresent(pathOf(name));
      try {
        return bytes && JSON.parse(new TextDecoder().decode(bytes));
      } catch (error) {
        const cause = `${pathOf(name)} is damaged: ${(error as Error).message}.`;
        throw new TagalongError("storage", `${cause} Repair or delete it.`);
      }
    },
    write: (name, value) => writeAtomically(pathOf(name), JSON.stringify(value)),
  };
}
