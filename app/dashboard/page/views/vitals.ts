import { type Child, h, type View } from "../dom.ts";

import { model } from "../model.ts";
import type { ShownGame, Vital } from "../wire.ts";
import { card, note } from "./parts.ts";

export function vitals({ name, health, can, scene }: ShownGame): View {
  const { vitals, inventory, companion, human } = scene;
  const isAwaited = !companion && can.includes("create_ai_player");
  return card(
    companion || (isAwaited && !health) ? "Companion" : human ? "You" : "State",
    { name: "vitals" },
    !vitals.length && isAwaited && note("Not in the game yet."),
    vitals.map(vital),
    health && history(name, health),
    inventory.length > 0 && h(
      "div.row.tight",
      {},
      inventory.map(({ item, count }) => h("span.value", {}, item, h("b", {}, `×${count}`))),
    ),
  );
}

function vital({ name, value, max }: Vital): View {
  const share = max ? value / max : 1;
  const isLow = name === "hunger" ? max !== undefined && share > 0.7 : share < 0.3;
  return h(
    "div.vital",
    { key: name, "data-low": isLow },
    h("span", {}, name.replaceAll("_", " ")),
    max ? h("progress", { max, value, "aria-label": name }) : h("span", {}),
    h("b", {}, value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 })),
  );
}

/** Health over the last two minutes, or for as long as the page has been open. */
function history(game: string, { max }: Vital): Child {
  const readings = model.health.get(game) ?? [];
  if (readings.length < 2) return;
  const values = readings.map(({ value }) => value);
  const ceiling = Math.max(max ?? 1, ...values);
  const span = Math.max(1, readings.at(-1)!.time - readings[0].time);
  const x = (time: number): string => ((time - readings[0].time) / span * 100).toFixed(2);
  const y = (value: number): string => (38 - Math.max(0, value) / ceiling * 35).toFixed(1);
  const line = `0 ${y(values[0])}${readings.map((it) => `H${x(it.time)}V${y(it.value)}`).join("")}`;
  const lowest = Math.round(Math.min(...values));
  return h(
    "figure",
    {},
    h(
      "svg.chart",
      { viewBox: "0 0 100 40", preserveAspectRatio: "none", "aria-hidden": true },
      h("path.area", { d: `M0 40L${line}V40z` }),
      h("path.line", { d: `M${line}` }),
    ),
    h(
      "figcaption.row.spread",
      {},
      h("span", {}, `Health, last ${Math.round(span / 1000)} s`),
      h("span", {}, `lowest ${lowest}`),
    ),
  );
}
