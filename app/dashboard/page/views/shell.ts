/** What surrounds every view: the tabs, Stop, and whatever needs the player now. */
import { act, dismiss, tell } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { model, type Tab, TABS } from "../model.ts";
import { button, counted, icon } from "./parts.ts";
import { play } from "./play.ts";
import { plugins } from "./plugins.ts";
import { rules } from "./rules.ts";
import { start } from "./start.ts";

const VIEWS: Record<Tab, () => Child> = { start, play, rules, plugins };

export function shell(): Child[] {
  const { line, tab, look } = model;
  if (line === "locked") return [locked()];
  return [
    h(
      "header.top",
      {},
      h("span.brand", {}, logo(), "Tagalong"),
      h("nav", { "aria-label": "Views" }, Object.entries(TABS).map(link)),
      button([h("span.square", {}), "Stop"], stop, ".stop", {
        title: "Cancel every order and hold all rules",
      }),
    ),
    h("div.banners", { role: "status" }, banners()),
    h("main", { key: tab, inert: line !== "open" }, tab && look && VIEWS[tab]()),
    h("div.notices", { role: "status" }, notice()),
  ];
}

function logo(): View {
  return h("img", { src: "/dashboard/icon.svg", alt: "" });
}

function link([tab, title]: [string, string]): View {
  const { config = [], rules = [], plugins = [] } = model.problems ?? {};
  const count = { start: config, rules, plugins }[tab]?.length;
  return h(
    "a",
    { href: `#${tab}`, "aria-current": tab === model.tab ? "page" : undefined },
    title,
    !!count && h("span.count", { title: counted(count, "problem") }, count),
  );
}

async function stop(): Promise<void> {
  const { value } = await act<{ cancelled: string[]; still_running?: string[] }>("stop");
  if (value?.still_running) {
    tell(`The game has not yet stopped: ${value.still_running.join(", ")}.`, { isBad: true });
  } else if (value?.cancelled.length) {
    tell(`Cancelled ${counted(value.cancelled.length, "order")}.`);
  }
}

function banners(): Child {
  const { line, look } = model;
  if (line === "lost") {
    const advice = "Open it again, and this page will carry on by itself.";
    return banner("lost", "warn", "Tagalong is not running.", advice);
  }
  return look && [
    look.heldBy.length > 0 && banner(
      "held",
      "warn",
      `Stopped by ${look.heldBy.join(" and ")}.`,
      "Rules are held until you resume.",
      button("Resume", () => act("resume"), ".primary"),
    ),
    look.games.map(({ name, attention }) =>
      attention && banner(
        `fault in ${name}`,
        "bad",
        `${name} reported a fault, so nothing may change it.`,
        attention.summary,
        button("Allow changes", () => act("acknowledge", { id: attention.id }, name)),
      )
    ),
  ];
}

function banner(key: string, tone: string, title: string, text: string, control?: View): View {
  const words = h("p", {}, h("strong", {}, title), " ", text);
  return h("div.banner", { key, "data-tone": tone }, words, control);
}

function notice(): Child {
  return model.notice && h(
    "div.notice",
    { "data-tone": model.notice.isBad ? "bad" : "good" },
    h("p", {}, model.notice.text),
    button(icon("close"), dismiss, ".plain", { "aria-label": "Dismiss" }),
  );
}

function locked(): View {
  return h(
    "main.empty",
    {},
    logo(),
    h("h1", {}, "Open Tagalong to get in"),
    h(
      "p",
      {},
      "To keep other programs out, a link to the dashboard works only once. " +
        "Double-click Tagalong, and it opens a new one for you, even if it is already running.",
    ),
  );
}
