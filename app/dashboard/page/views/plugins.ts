import { act } from "../act.ts";
import { type Child, h } from "../dom.ts";
import { model } from "../model.ts";
import { button, card, heading, note, problemList } from "./parts.ts";

export function plugins(): Child {
  if (!model.home) return;
  const { path, plugins } = model.home;
  const problems = model.problems?.plugins ?? [];
  return h(
    "div.narrow",
    {},
    heading(
      "Plugins",
      "Commands of your own, one file each. Your AI and your rules can run them.",
      button("Open folder", () => act("dashboard.open_home")),
    ),
    problems.length > 0 && card("Needs a look", {}, problemList(problems)),
    plugins.length
      ? card(
        "Your commands",
        {},
        h(
          "ul.list",
          {},
          plugins.map(({ name, description }) =>
            h("li", { key: name }, h("code", {}, name), note(description))
          ),
        ),
      )
      : h(
        "section.card.empty",
        {},
        h("h2", {}, "No plugins yet"),
        h("p", {}, "When your AI does something well, ask it to save that as a command."),
      ),
    note("Plugins live in the commands folder of ", h("code", {}, path), ", and load as you save."),
  );
}
