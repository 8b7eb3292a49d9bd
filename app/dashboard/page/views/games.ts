/** Finding the games whose mod listens. Nothing is looked for until the player asks. */
import { tell } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { call } from "../line.ts";
import { model, redraw } from "../model.ts";
import { badge, button, counted, note } from "./parts.ts";

interface Choice {
  title: string;
  link: string;
  name: string;
  first: string;
  /** What the player can type if the game is not found without it, and the setting for that. */
  hint: string;
  setting: string;
}

const CHOICES: Choice[] = [{
  title: "RimWorld",
  link: "gabp",
  name: "rimworld",
  first: "Start RimWorld with the RimBridgeServer mod, and wait for its main menu.",
  hint: "Path of Player.log",
  setting: "log",
}, {
  title: "WorldBox",
  link: "worldbox",
  name: "worldbox",
  first: "Start WorldBox with the WorldBoxBridge mod.",
  hint: "The game's folder",
  setting: "folder",
}, {
  title: "A Unity game",
  link: "unity-info",
  name: "unity",
  first: "Start the game with the UnityInfoBridge mod, and let it load.",
  hint: "The game's name",
  setting: "product",
}, {
  title: "A Godot project",
  link: "godot",
  name: "godot",
  first: "Open the project in Godot 4, with the MCP Toolkit plugin enabled.",
  hint: "The project's folder",
  setting: "project",
}];

interface Search {
  choice: Choice;
  typed: string;
  isLooking?: boolean;
  problem?: string;
}

/** The one whose form is open. */
let search: Search | undefined;

export function dialledGames(): Child {
  const absent = model.problems?.games ?? [];
  return [
    h("ul.list", {}, CHOICES.map(row)),
    // Most of the time a player's games are simply closed, which is no cause for alarm.
    absent.length > 0 && h(
      "details",
      { key: "absent" },
      h("summary", {}, `Waiting for ${counted(absent.length, "game")}`),
      absent.map((why) => note(why)),
    ),
  ];
}

function row(choice: Choice): View {
  const { title, link } = choice;
  const isOpen = search?.choice === choice;
  function toggle(): void {
    search = isOpen ? undefined : { choice, typed: "" };
    redraw();
  }
  const isConnected = model.look!.games.some((game) => game.link === link);
  return h(
    "li.stack",
    { key: link },
    h(
      "div.row.spread",
      {},
      h("div.row", {}, h("strong", {}, title), isConnected && badge("Connected", "good")),
      button(isOpen ? "Cancel" : isConnected ? "Change…" : "Connect…", toggle, "", {
        "aria-expanded": isOpen,
        "aria-label": isOpen ? undefined : `${isConnected ? "Change" : "Connect"} ${title}`,
      }),
    ),
    isOpen && form(search!),
  );
}

function form(open: Search): View {
  const { choice: { first, hint }, typed, isLooking, problem } = open;
  function onsubmit(event: Event): void {
    event.preventDefault();
    if (!isLooking) find(open);
  }
  const field = h("input", {
    "aria-label": `${hint} (optional)`,
    placeholder: `${hint} (optional)`,
    value: typed,
    oninput({ target }: Event): void {
      open.typed = (target as HTMLInputElement).value;
      redraw();
    },
  });
  return h(
    "form.stack",
    { onsubmit },
    note(first),
    h("div.row", {}, field),
    h("div.row", {}, h("button.primary", {}, isLooking ? "Looking…" : "Find the game")),
    problem && h("p.error", { role: "alert" }, problem),
  );
}

async function find(open: Search): Promise<void> {
  const { link, name, setting } = open.choice;
  const typed = open.typed.trim();
  Object.assign(open, { isLooking: true, problem: undefined });
  redraw();
  const args = { link, name, settings: typed ? { [setting]: typed } : {} };
  const { value, error } = await call<{ name: string }>("dashboard.connect_game", args);
  Object.assign(open, { isLooking: false, problem: error?.message });
  if (!value) return redraw();
  if (search === open) search = undefined;
  tell(`Found it. From now on it connects by itself, as "${value.name}".`);
}
