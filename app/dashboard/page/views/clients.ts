/** Set-up of AI clients: each change is shown before it is made. */
import { act, tell } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { model, redraw } from "../model.ts";
import type { ClientChange } from "../wire.ts";
import { badge, button, note } from "./parts.ts";

/** The file whose change is on show. */
let reviewing: string | undefined;

export function clients(): Child {
  if (!model.clients) return note("Looking for AI apps…");
  if (!model.clients.length) {
    return note(
      "No AI app was found on this computer. Install one, such as Claude Desktop, Cursor or " +
        "VS Code, and open it once. It then appears here.",
    );
  }
  return [
    note("These AI apps are on this computer. You see each change before it is made."),
    h("ul.list", {}, model.clients.map(client)),
  ];
}

function client(change: ClientChange): View {
  const { title, path, action, problem } = change;
  const isOpen = reviewing === path && action !== "none";
  const verb = action === "update" ? "Update" : "Connect";
  return h(
    "li.stack",
    { key: path },
    h(
      "div.row.spread",
      {},
      h("strong", {}, title),
      action === "none" ? badge("Set up", "good") : problem ? badge("Left alone", "warn") : button(
        isOpen ? "Cancel" : `${verb}…`,
        () => review(isOpen ? undefined : path),
        "",
        { "aria-expanded": isOpen, "aria-label": isOpen ? undefined : `${verb} ${title}` },
      ),
    ),
    problem && note(`${path}: ${problem}.`),
    isOpen && preview(change),
  );
}

function preview({ title, path, entry }: ClientChange): Child {
  async function apply(): Promise<void> {
    const { error } = await act("dashboard.apply_setup", { path });
    if (error) return;
    review(undefined);
    tell(`Done. Quit ${title} and open it again, then ask it to join your game.`);
  }
  return [
    note("This entry goes into ", h("code", {}, path), ". The rest stays, and a backup is kept."),
    h("pre", { tabindex: 0 }, `"tagalong": ${JSON.stringify(entry, null, 2)}`),
    h("div.row", {}, button("Make this change", apply, ".primary")),
  ];
}

function review(path: string | undefined): void {
  reviewing = path;
  redraw();
}
