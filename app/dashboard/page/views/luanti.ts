/** Installing the Luanti mod in a world: the changes are shown before they are made. */
import { act, tell } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { model, redraw } from "../model.ts";
import type { Installation } from "../wire.ts";
import { badge, button, note } from "./parts.ts";

/** The world whose changes are on show. */
let reviewing: { world: string; plan: Installation } | undefined;
let typed = "";

export function luanti(): Child {
  const worlds = model.worlds ?? [];
  return [
    worlds.length > 0 && h(
      "ul.list",
      {},
      worlds.map(({ name, path }) =>
        h(
          "li.stack",
          { key: path },
          h(
            "div.row.spread",
            {},
            h("p", { title: path }, h("strong", {}, name), " in Luanti"),
            button("Install the mod…", () => review(path), "", {
              "aria-label": `Install the mod in ${name}`,
            }),
          ),
          preview(path),
        )
      ),
    ),
    h(
      "details",
      {},
      h(
        "summary",
        {},
        worlds.length ? "Another Luanti world" : "Install the mod in a Luanti world",
      ),
      folderForm(),
    ),
  ];
}

function folderForm(): View {
  // Windows copies a path with quotes around it.
  const world = (): string => typed.trim().replace(/^"(.*)"$/, "$1");
  function onsubmit(event: Event): void {
    event.preventDefault();
    review(world());
  }
  const field = h("input", {
    "aria-label": "The world's folder",
    placeholder: "Paste the world's folder",
    required: true,
    value: typed,
    oninput({ target }: Event): void {
      typed = (target as HTMLInputElement).value;
      redraw();
    },
  });
  return h(
    "form.stack",
    { onsubmit },
    h("div.row.joined", {}, field, h("button", {}, "Install…")),
    preview(world()),
  );
}

function preview(world: string): Child {
  if (reviewing?.world !== world) return;
  const { changes, byHand } = reviewing.plan;
  async function install(): Promise<void> {
    const { error } = await act("dashboard.install", { world });
    if (error) return;
    await review(world);
    tell("Done. Start Luanti and open that world.");
  }
  return [
    changes.length
      ? [
        changes.map((change) => note(`${change}.`)),
        h("p", {}, "Quit Luanti first, since it rewrites its settings as it closes."),
        h("div.row", {}, button("Make these changes", install, ".primary")),
      ]
      : h("div.row", {}, badge("Installed and up to date", "good")),
    byHand && [note("Add this to Luanti's settings file yourself:"), h("pre", {}, byHand)],
  ];
}

async function review(world: string): Promise<void> {
  const { value: plan } = await act<Installation>("dashboard.plan_install", { world });
  reviewing = plan && { world, plan };
  redraw();
}
