/** The form for one rule. The host checks it as it is typed, and says what it sees now. */
import { type Child, h, type Props, type View } from "../dom.ts";
import { type Draft, editing } from "../draft.ts";
import { redraw } from "../model.ts";
import { badge, button, liveValues, note } from "./parts.ts";

const EXAMPLES = [
  "health < 30%",
  "has('bandage')",
  "nearest('enemy').distance < 4",
  "human.distance > 10",
  "chat('come here')",
];

interface Field extends Props {
  isText?: boolean;
  hint?: Child;
}

export function editor(draft: Draft): View {
  const { rule, original, verdict } = draft;
  const choice = editing.choices.find(({ name }) => name === rule.action);
  const fault = verdict?.ok === false ? verdict : undefined;
  let isFaultShown = false;

  function field(name: string, label: string, { isText, hint, ...props }: Field = {}): View {
    const isAtFault = fault && `${fault.path.join(".")}.`.startsWith(`${name}.`);
    if (isAtFault) isFaultShown = true;
    const id = `field ${name}`.replace(/\s/g, "-");
    return h(
      "div.field",
      { key: name },
      h("label", { for: id }, label),
      h(name === "steps" ? "textarea" : "input", {
        id,
        value: draft.text(name),
        oninput: ({ target }: Event) =>
          draft.type(name, (target as HTMLInputElement).value, { isText }),
        autocomplete: "off",
        spellcheck: "false",
        "aria-invalid": !!isAtFault,
        "aria-describedby": `${id}-hint`,
        ...props,
      }),
      h("div", { id: `${id}-hint` }, isAtFault ? error(fault.message) : hint),
    );
  }

  function parameters(): View[] {
    if (typeof rule.parameters === "string" || Array.isArray(rule.parameters)) {
      return [field("parameters", "With")];
    }
    const known = choice?.parameters ?? [];
    const others = Object.keys(draft.parameters).filter((it) =>
      !known.some(({ name }) => name === it)
    );
    return [
      ...known.map(({ name, isText, required, description }) =>
        field(`parameters.${name}`, name, {
          isText,
          placeholder: required ? undefined : "optional",
          hint: description && note(description),
        })
      ),
      ...others.map((name) => field(`parameters.${name}`, name, { isText: false })),
    ];
  }

  const seconds = { isText: false, inputmode: "decimal" };
  const fields = [
    field("name", "Name", { autofocus: true, placeholder: "Anything you like" }),
    field("condition", "When", { class: "code", required: true, hint: conditionHint(draft) }),
    rule.steps ? field("steps", "Do these steps", { isText: false, class: "code" }) : [
      field("action", "Do", {
        class: "code",
        list: "choices",
        required: true,
        placeholder: "Choose an action",
        hint: choice && note(choice.description),
      }),
      h("div.fields", { key: "parameters" }, parameters()),
    ],
    h(
      "div.fields.timing",
      {},
      field("cooldown", "Seconds between runs", { ...seconds, placeholder: 5 }),
      field("for", "Seconds it must hold first", { ...seconds, placeholder: 0 }),
      field("until", "Keep going until", { class: "code", placeholder: "optional" }),
    ),
    h(
      "label.row.tight",
      {},
      h("input", {
        type: "checkbox",
        checked: rule.once === true,
        onchange: () => draft.set("once", rule.once ? undefined : true),
      }),
      "Only once",
    ),
  ];
  return h(
    "form.stack",
    {
      "aria-label": original ? `Edit ${original.definition.name}` : "New rule",
      onsubmit(event: Event): void {
        event.preventDefault();
        draft.save();
      },
      onkeydown: ({ key }: KeyboardEvent) => void (key === "Escape" && draft.close()),
    },
    fields,
    h(
      "datalist",
      { id: "choices" },
      editing.choices.map(({ name }) => h("option", { value: name })),
    ),
    !isFaultShown && (fault ?? draft.refusal) && error(fault?.message ?? draft.refusal!),
    buttons(draft),
  );
}

function error(message: string): View {
  return h("p.error", { role: "alert" }, message);
}

function conditionHint(draft: Draft): Child {
  const { verdict, rule } = draft;
  if (!rule.condition) {
    const examples = EXAMPLES.map((it) => button(it, () => draft.type("condition", it), ".value"));
    return h("div.row.tight", {}, note("Try"), examples);
  }
  if (!verdict?.ok) return;
  if (!verdict.game) {
    return note("This reads well. With a game connected, you see its values here.");
  }
  const now = verdict.holds === true
    ? badge("True now", "good")
    : badge(verdict.holds === false ? "False now" : "Not known now");
  return h("div.row.tight", {}, now, liveValues(verdict.values));
}

function buttons(draft: Draft): View {
  function remove(): void {
    if (draft.asksToRemove) draft.remove();
    draft.asksToRemove = true;
    redraw();
  }
  return h(
    "div.row.spread",
    {},
    h("div.row", {}, h("button.primary", {}, "Save"), button("Cancel", () => draft.close())),
    draft.original &&
      button(draft.asksToRemove ? "Really delete it" : "Delete", remove, ".plain.danger"),
  );
}
