import { render } from "preact";
import { isCharacterUnsaved } from "./companion/persona.tsx";
import { connect } from "./connection.ts";
import { keepLooking, meetNewHost } from "./look.ts";
import { changes, model, redraw, type Tab, TABS } from "./model.ts";
import { listenForWalking } from "./play/walking.ts";
import { refresh } from "./polling.ts";
import { editing } from "./rules/draft.ts";
import { Shell } from "./shell/shell.tsx";

function followAddress(): void {
  const tab = location.hash.slice(1);
  if (Object.hasOwn(TABS, tab)) model.tab = tab as Tab;
  refresh();
  redraw();
}

/** The second click of a double click would land on whatever the first one put there. */
function ignoreDoubleClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}

function warnIfUnsaved(event: Event): void {
  const isUnsaved = editing.draft?.isChanged || isCharacterUnsaved();
  if (isUnsaved || document.querySelector("form[data-unsaved=true]")) event.preventDefault();
}

changes.addEventListener("change", () => render(<Shell />, document.getElementById("page")!));
addEventListener("click", ignoreDoubleClick, { capture: true });
addEventListener("hashchange", followAddress);
addEventListener("beforeunload", warnIfUnsaved);
addEventListener("resize", redraw);
document.addEventListener("visibilitychange", refresh);
listenForWalking();
followAddress();
keepLooking();
connect(meetNewHost);
