import { render } from "./dom.ts";
import { refresh, restartFeed } from "./feed.ts";
import { connect } from "./line.ts";
import { changes, model, redraw, type Tab, TABS } from "./model.ts";
import { shell } from "./views/shell.ts";
import { listenForWalking } from "./walking.ts";

function followAddress(): void {
  const tab = location.hash.slice(1);
  if (Object.hasOwn(TABS, tab)) model.tab = tab as Tab;
  refresh();
  redraw();
}

let frame = 0;
changes.addEventListener("change", () => {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => render(document.getElementById("page")!, shell()));
});
addEventListener("hashchange", followAddress);
addEventListener("resize", redraw);
document.addEventListener("visibilitychange", () => refresh());
listenForWalking();
followAddress();
connect(restartFeed);
