/** The first-run checklist. Each step is ticked by what is true now, not by having been clicked. */
import { act } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { model } from "../model.ts";
import { clients } from "./clients.ts";
import { dialledGames } from "./games.ts";
import { luanti } from "./luanti.ts";
import { button, card, counted, heading, icon, note, problemList } from "./parts.ts";

export function start(): Child {
  const { games, demoRunning } = model.look!;
  const own = games.filter(({ name }) => !(demoRunning && name === "demo"));
  const problems = model.problems?.config ?? [];
  const ruleCount = model.rules?.total ?? 0;
  const steps: [title: string, isDone: boolean, ...body: Child[]][] = [[
    "Try the demo game",
    demoRunning,
    note("A small cave, with a companion to look after. It needs no AI and no other game."),
    h(
      "div.row",
      {},
      button(demoRunning ? "Go to the demo" : "Start the demo", startDemo, ".primary"),
    ),
  ], [
    "Connect your AI",
    model.clients?.some(({ action }) => action === "none") ?? false,
    clients(),
  ], [
    "Add the starter rules",
    ruleCount > 0,
    note("Rules are reflexes, such as healing when hurt. They act at once, with or without an AI."),
    h(
      "div.row",
      {},
      model.rules && !model.rules.files.includes("starter.jsonc") &&
        button("Add starter rules", () => act("add_starter_rules")),
      ruleCount > 0 && h("a", { href: "#rules" }, `See your ${counted(ruleCount, "rule")}`),
    ),
  ], [
    "Connect a game",
    own.length > 0,
    own.length > 0 ? note(`Connected: ${own.map(({ name }) => name).join(", ")}.`) : note(
      "Luanti and Casualties Unknown appear under Play once they run with their mod. " +
        "So do the games below, once Tagalong has found them.",
    ),
    dialledGames(),
    luanti(),
  ]];
  return h(
    "div.narrow",
    {},
    heading(
      "Welcome to Tagalong",
      "Four short steps, in any order, and an AI can play beside you.",
    ),
    problems.length > 0 && card("Needs a look", {}, problemList(problems)),
    h("ol.steps", {}, steps.map(([title, isDone, ...body], i) => step(i + 1, title, isDone, body))),
  );
}

export async function startDemo(): Promise<void> {
  const { error } = await act("dashboard.start_demo");
  if (error) return;
  model.game = "demo";
  location.hash = "play";
}

function step(number: number, title: string, isDone: boolean, body: Child[]): View {
  const mark = isDone ? { role: "img", "aria-label": "Done" } : { "aria-hidden": true };
  return h(
    "li.card",
    { "data-done": isDone },
    h("span.tick", mark, isDone ? icon("check") : number),
    h("div.stack", {}, h("h2", {}, title), body),
  );
}
