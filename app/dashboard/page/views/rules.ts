/** Every rule by rank, with why it is or is not firing. */
import { act } from "../act.ts";
import { type Child, h, type View } from "../dom.ts";
import { Draft, editing } from "../draft.ts";
import { refresh, RULES_A_PAGE } from "../feed.ts";
import { model } from "../model.ts";
import type { ListedRule } from "../wire.ts";
import { editor } from "./editor.ts";
import {
  badge,
  button,
  card,
  counted,
  heading,
  icon,
  liveValues,
  note,
  problemList,
} from "./parts.ts";

const STATUSES: Record<string, Parameters<typeof badge>> = {
  problem: ["Has a problem", "bad"],
  backing_off: ["Failed", "bad"],
  damped: ["Clashes", "warn"],
  running: ["Running", "good"],
  waiting: ["Waiting", "good"],
  counting: ["Counting", "good"],
  cooling: ["Resting", "good"],
  unknown: ["Lacks a value", "warn"],
  held: ["Held", "warn"],
  paused: ["Paused"],
  stale: ["No recent state", "warn"],
  no_game: ["No game"],
  in_game: ["In the game"],
  spent: ["Spent"],
  idle: ["Watching"],
  off: ["Off"],
};

export function rules(): Child {
  if (!model.rules) return;
  const { total, rules, problems } = model.rules;
  const { draft } = editing;
  // Also for a rule that has left the list meanwhile, so that what was typed is not lost.
  const isOnTop = draft && !rules.some((rule) => keyOf(rule) === draft.key);
  const add = button([icon("plus"), "New rule"], () => Draft.open("new"), ".primary", {
    id: "new",
  });
  return h(
    "div.narrow",
    {},
    heading("Rules", "When this happens, do that. Higher rules go first.", add),
    problems.length > 0 && card("Needs a look", {}, problemList(problems)),
    isOnTop && h("section.card.open", { key: "draft" }, editor(draft)),
    !total && !draft && noRules(),
    h(
      "div.rules",
      {},
      rules.map((rule, i) => [
        sourceOf(rule) !== sourceOf(rules[i - 1]) && h("p.source", {}, sourceOf(rule)),
        row(rule, i, rules),
      ]),
    ),
    total > RULES_A_PAGE && pages(total),
  );
}

/** Unlike its id, this survives an edit. */
function keyOf({ file, agent, game, definition }: ListedRule): string {
  return JSON.stringify([file, agent, game, definition.name]);
}

/** A rule moves only among those of its source. */
function sourceOf(rule?: ListedRule): string | undefined {
  return rule && (rule.file ?? (rule.agent ? `Set by agent ${rule.agent}` : "Set by you"));
}

function row(rule: ListedRule, i: number, all: ListedRule[]): View {
  const key = keyOf(rule);
  const { draft } = editing;
  if (draft?.key === key) return h("section.card.open", { key }, editor(draft));
  const { id, definition, definition: { name, condition, enabled = true }, status } = rule;
  function mover(way: "up" | "down", by: number): View {
    const place = model.rulesSkipped + i + by;
    const can = place >= 0 && place < model.rules!.total &&
      sourceOf(all[i + by] ?? rule) === sourceOf(rule);
    // Not `disabled`, which would drop the focus of whoever moved it there by keyboard.
    return button(icon(way), () => can && act("dashboard.move_rule", { id, by }), ".plain", {
      "aria-label": `Move ${name} ${way}`,
      "aria-disabled": !can,
    });
  }
  return h(
    "section.card.rule",
    { key, "data-off": !enabled },
    button(
      "",
      () => act("edit_rule", { id, set: { enabled: enabled ? false : null } }),
      ".switch",
      {
        role: "switch",
        "aria-checked": enabled,
        "aria-label": name,
      },
    ),
    h("div.row", {}, h("h2", {}, name), badge(...STATUSES[status] ?? [status])),
    h(
      "div.row.tight.tools",
      {},
      mover("up", -1),
      mover("down", 1),
      button("Edit", () => Draft.open(key, rule), "", { id: key, "aria-label": `Edit ${name}` }),
    ),
    h(
      "div.stack.tight.words",
      {},
      h(
        "p.sentence",
        {},
        "When ",
        h("code", {}, condition),
        " do ",
        h("code", {}, deed(definition)),
      ),
      h("div.row.tight", {}, liveValues(rule.values)),
      enabled && note(footnote(rule)),
      rule.last_error && h("p.error", {}, rule.last_error),
    ),
  );
}

function deed({ action, parameters = {}, steps }: ListedRule["definition"]): string {
  if (steps) return steps.map((step) => step.action).join(", then ");
  const values = typeof parameters === "string" ? [parameters] : Object.values(parameters);
  return [action, ...values.map((it) => typeof it === "string" ? it : JSON.stringify(it))].join(
    " ",
  );
}

function footnote({ game, why, fired, seconds_ago = 0 }: ListedRule): string {
  const ago = seconds_ago < 90 ? `${seconds_ago} s` : `${Math.round(seconds_ago / 60)} min`;
  return [
    why.replace(/^(it|the|no|a|stop|for) /, (word) => word[0].toUpperCase() + word.slice(1)),
    fired && `fired ${counted(fired, "time")}, last ${ago} ago`,
    model.look!.games.length > 1 && game && `in ${game}`,
  ].filter(Boolean).join(" · ");
}

function noRules(): View {
  return h(
    "section.card.empty",
    {},
    h("h2", {}, "No rules yet"),
    h("p", {}, "Begin with the starter rules, write your own, or ask your AI to write one."),
    button("Add starter rules", () => act("add_starter_rules")),
  );
}

function pages(total: number): View {
  const first = model.rulesSkipped;
  const last = Math.min(total, first + RULES_A_PAGE);
  function turn(label: string, to: number): View {
    const can = to >= 0 && to < total;
    function go(): void {
      model.rulesSkipped = to;
      refresh("rules");
    }
    return button(label, () => can && go(), "", { "aria-disabled": !can });
  }
  return h(
    "div.row.spread",
    {},
    turn("Previous", first - RULES_A_PAGE),
    note(`${first + 1} to ${last} of ${total.toLocaleString()}`),
    turn("Next", first + RULES_A_PAGE),
  );
}
