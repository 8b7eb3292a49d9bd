/** What a model's answer means. Small models bend the format, so this reads it generously. */
import { clip } from "../lib/errors.ts";
import { type Fields, isFields } from "../lib/json.ts";
import type { Answer, ToolCall } from "./models/model.ts";

/** One command that the model asked for. "goal" is the mind's own. */
export interface Task {
  name: string;
  args: unknown;
}

export interface Reply {
  /** "" for silence. */
  speech: string;
  tasks: Task[];
  /** What the model must be told, if its tool calls cannot be read. None of them is then run. */
  mistake?: string;
}

const MAX_TASKS = 16;
const MAX_SPEECH = 900;

const CALL_AS_TEXT =
  /<\/?(tool_call|function)|\[TOOL_CALLS\]|\{\s*"(name|tool)"\s*:|\brun_command\b|^You ran /m;
/** Models find it hard to write nothing, and write "..." or "(silence)". */
const SILENCE = /^[\s.…"-]*$|^\s*[([][^()[\]]*[)\]]\s*$/;

export function readReply({ text, calls }: Answer, { mustAnswer = false } = {}): Reply {
  // Some servers leave a model's reasoning in its text, with or without the opening tag.
  const written = text.replace(/^[\s\S]*<\/think>/, "").replace(/<think>[\s\S]*/, "");
  const isCallAsText = CALL_AS_TEXT.test(written);
  const mistake = (mistake: string): Reply => ({ speech: "", tasks: [], mistake });
  // This is how a context that is too small shows.
  if (mustAnswer && !written.trim() && !calls.length) return mistake("it was empty");
  if (isCallAsText && !calls.length) return mistake("it wrote a tool call as text");
  if (calls.length > MAX_TASKS) return mistake(`it made over ${MAX_TASKS} tool calls`);
  const tasks = calls.map(toTask);
  if (tasks.includes(undefined)) return mistake("a tool call was not JSON of the right form");

  // Through `say` it would be said twice, or be missing from the conversation.
  const { sayings = [], others = [] } = Object.groupBy(
    tasks as Task[],
    ({ name }) => name === "say" ? "sayings" : "others",
  );
  const words = [
    isCallAsText ? "" : written,
    ...calls.map(({ input }) => (input as Fields).say),
    ...sayings.map((it) => (it.args as Fields).message),
  ].find((it) => typeof it === "string" && !SILENCE.test(it));
  return { speech: words ? tidy(words as string) : "", tasks: others };
}

function toTask({ name: tool, input }: ToolCall): Task | undefined {
  if (!isFields(input)) return undefined;
  const { say: _, ...given } = input;
  const { name, arguments: args, ...beside } = tool === "run_command"
    ? given
    : { name: tool, arguments: given };
  if (typeof name !== "string") return undefined;
  // An agent's `stop` would reach every game.
  return name === "stop" ? { name: "cancel_orders", args: {} } : { name, args: args ?? beside };
}

function tidy(text: string): string {
  const line = text.replace(/\s+/g, " ").replaceAll("**", "").trim();
  return clip(line.replace(/^(?:You: )?"([^"]*)"$/, "$1"), MAX_SPEECH);
}
