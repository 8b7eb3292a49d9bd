import { TagalongError } from "../../lib/errors.ts";
import type { BridgeContext } from "../bridge.ts";
import type { Notebook } from "./notebook.ts";

/** The notebook of the world that a call goes to. */
export async function notebookInUse({ bridge, caller, scope }: BridgeContext): Promise<Notebook> {
  const book = bridge.memory.of(await bridge.core.games.reach(caller, scope.game));
  if (book.file.unreadable) throw new TagalongError("storage", book.file.unreadable);
  return book;
}
