/** Who did what, newest first, under the box for messages. */
import { act } from "../act.ts";
import { h, type View } from "../dom.ts";
import { model, redraw } from "../model.ts";
import type { Entry } from "../wire.ts";
import { button, card, note } from "./parts.ts";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

let message = "";

export function timeline(): View {
  const entries = model.timeline.toReversed();
  return card(
    "Timeline",
    { name: "timeline" },
    messageBox(),
    h(
      "div.scroll",
      { role: "log", "aria-label": "Who did what", "aria-live": "off", tabindex: 0 },
      entries.length
        ? h("ol", {}, withoutRepeats(entries).map(line))
        : note("What you, the AI and your rules do appears here."),
    ),
  );
}

function messageBox(): View {
  async function send(command: string, args: object): Promise<void> {
    const sent = message;
    if (!sent.trim()) return;
    message = "";
    const { error } = await act(command, args);
    if (error) message ||= sent;
    redraw();
  }
  function onsubmit(event: Event): void {
    event.preventDefault();
    send("send_message", { to: "*", content: message });
  }
  return h(
    "form.stack.tight",
    { onsubmit },
    h(
      "div.row.joined",
      {},
      h("input", {
        "aria-label": "Message the AI",
        placeholder: "Message the AI…",
        maxlength: 2000,
        value: message,
        oninput({ target }: Event): void {
          message = (target as HTMLInputElement).value;
          redraw();
        },
      }),
      h("button.primary", {}, "Send"),
    ),
    // Only the demo has a chat that the page can speak in.
    model.look!.shown?.isDemo && message
      ? note(
        "Or ",
        button(
          "say it in the game's chat",
          () => send("dashboard.chat", { text: message }),
          ".link",
        ),
        ".",
      )
      : note("A connected AI sees it on its next move."),
  );
}

/** A run of the same line counts as one. */
function withoutRepeats(entries: Entry[]): { entry: Entry; times: number }[] {
  const words = ({ game, who, what, detail }: Entry): string =>
    [game, who, what, detail].join("\n");
  const runs: { entry: Entry; times: number }[] = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    if (last && words(last.entry) === words(entry)) last.times++;
    else runs.push({ entry, times: 1 });
  }
  return runs;
}

function line({ entry, times }: { entry: Entry; times: number }): View {
  const { key, time, game, kind, who, what, detail, tone } = entry;
  const where = model.look!.games.length > 1 && kind !== "game" && game ? ` in ${game}` : "";
  return h(
    "li",
    { key, "data-kind": kind, "data-tone": tone },
    h("p", {}, h("strong", {}, who), ` ${what}${where}`, times > 1 && ` ×${times}`),
    h("time", {}, CLOCK.format(time)),
    detail && h("p.detail", {}, detail),
  );
}
