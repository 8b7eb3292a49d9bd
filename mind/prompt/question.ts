/**
 * A request is the fixed instructions and one message that tells the whole situation. No messages
 * pile up, so every request has the same bound, and suits every provider.
 */
import { quote } from "../../lib/errors.ts";
import { byteLength, type Fields } from "../../lib/json.ts";
import { isBackground, type KeptLine } from "../conversation.ts";
import type { Question } from "../models/model.ts";
import { abilitiesFor, type Ability, explainAbility } from "./abilities.ts";
import { compactState, fit } from "./compact.ts";
import { instructions, TOOL_BYTES, TOOLS } from "./instructions.ts";

/** Under 3,000 tokens, which leaves a model with a context of 4,096 the room to answer. */
const REQUEST_BYTES = 9000;
const BYTES = { state: 1200, memory: 700, help: 700, oldLine: 160 };
const BACKGROUND_LINES = 5;

export interface Situation {
  persona: string;
  abilities: Ability[];
  state?: Fields;
  recollect(about: string, bytes: number): string;
  goal?: { text: string; paused?: boolean };
  /** Sentences on what is running, and on what keeps the companion from acting. */
  now: string[];
  lines: readonly KeptLine[];
}

/** The request, and the unanswered lines that it holds. Any others wait for the next. */
export function compose(situation: Situation): { question: Question; asked: KeptLine[] } {
  const { persona, abilities, state, goal, now, lines } = situation;
  const requests = lines.filter((it) => it.kind === "owner" || it.kind === "rule");
  const topic = [goal?.paused ? "" : goal?.text, requests.at(-1)?.text].join(" ").slice(0, 600);
  const fixed = instructions(persona, abilities);
  const help = abilitiesFor(topic, abilities, fixed).slice(0, 2).map((it) =>
    explainAbility(it, BYTES.help)
  );
  const goalLabel = goal?.paused
    ? "Paused goal (open it again once the player wants it)"
    : "Your goal";
  const sections = [
    situation.recollect(topic, BYTES.memory),
    help.length && `Perhaps useful:\n${fit(help.join("\n"), BYTES.help)}`,
    state && `State:\n${compactState(state, BYTES.state)}`,
    [goal ? `${goalLabel}: ${quote(goal.text, 400)}` : [], ...now].flat().join("\n"),
  ].filter(Boolean);

  const room = REQUEST_BYTES - TOOL_BYTES - byteLength(fixed + sections.join("\n\n")) - 20;
  const shown = choose(lines, room);
  const log = lines.flatMap((line) => shown.get(line) ?? []).join("\n");
  return {
    question: {
      instructions: fixed,
      tools: TOOLS,
      prompt: [...sections, `Log:\n${log}`].join("\n\n"),
    },
    asked: [...shown.keys()].filter(({ unanswered }) => unanswered),
  };
}

/** The lines that fit: the unanswered from the oldest on, then the others from the newest back. */
function choose(lines: readonly KeptLine[], room: number): Map<KeptLine, string> {
  const shown = new Map<KeptLine, string>();
  function take(line: KeptLine, bytes: number): boolean {
    const text = shorten(show(line), Math.max(BYTES.oldLine, Math.floor(bytes)));
    if (shown.size && byteLength(text) >= room) return false;
    shown.set(line, text);
    room -= byteLength(text) + 1;
    return true;
  }
  const unanswered = lines.filter((it) => it.unanswered);
  // Results may be cut, so that the request behind them stays in view. People's words never are.
  for (const [i, line] of unanswered.entries()) {
    if (!take(line, line.kind === "did" ? room * 0.7 / (unanswered.length - i) : Infinity)) break;
  }
  const older = lines.filter((it) => !it.unanswered).reverse();
  const request = older.find(({ kind }) => kind === "owner");
  if (request) take(request, room / 2);
  const dropped = new Set([request, ...older.filter(isBackground).slice(BACKGROUND_LINES)]);
  for (const line of older) if (!dropped.has(line) && !take(line, room / 3)) break;
  return shown;
}

/** A command's arguments give way before its outcome does. */
function shorten(text: string, bytes: number): string {
  const arrow = text.indexOf("} -> ") + 1;
  const outcome = arrow
    ? fit(text.slice(arrow), Math.max(bytes * 0.6, bytes - byteLength(text.slice(0, arrow))))
    : "";
  return fit(arrow ? text.slice(0, arrow) : text, bytes - byteLength(outcome)) + outcome;
}

const SPEAKERS = {
  owner: "Player:",
  other: "Someone else,",
  rule: "Rule:",
  said: "You:",
  did: "You ran",
  event: "Event:",
  problem: "Problem:",
};

function show({ kind, text, time, unanswered }: KeptLine): string {
  const words = kind === "owner" || kind === "said" ? JSON.stringify(text) : text;
  return `${unanswered ? "NEW " : ""}${age(time)}${SPEAKERS[kind]} ${words}`;
}

function age(time: number): string {
  const minutes = Math.floor((Date.now() - time) / 60_000);
  if (minutes < 2) return "";
  return minutes < 120 ? `(${minutes} min ago) ` : `(${Math.floor(minutes / 60)} h ago) `;
}
