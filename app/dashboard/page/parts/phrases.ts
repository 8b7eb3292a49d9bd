/** Actions and their parameters in a player's words. The host uses this too, for the timeline. */

export interface Phrase {
  /** Such as "use bread". */
  doing: string;
  /** The parameters that `doing` leaves out. */
  details: string;
}

/** A name in braces is a parameter. Without that parameter, the action's own name is used. */
const PHRASES = new Map([
  ["use_item", "use {item}"],
  ["drop_item", "drop {item}"],
  ["pick_up_item", "pick up {item}"],
  ["say", "say “{message}”"],
  ["ask_mind", "ask the built-in AI “{message}”"],
  ["remember", "remember “{text}”"],
  ["wait", "wait {seconds} s"],
  ["move_to", "go to a place"],
  ["move_to_player", "come to you"],
  ["create_ai_player", "bring in the companion"],
]);

/** `parameters` may be JSON, even JSON that was cut short. */
export function actionInWords(action: string, parameters: unknown = {}): Phrase {
  const given = fieldsOf(parameters);
  const phrase = PHRASES.get(action);
  const [hole, key] = phrase?.match(/\{(\w+)\}/) ?? [];
  if (!phrase || !hole) return { doing: phrase ?? spaced(action), details: detailsOf(parameters) };
  const { [key]: value, ...rest } = given ?? {};
  if (value === undefined) return { doing: spaced(action), details: detailsOf(parameters) };
  return { doing: phrase.replace(hole, () => plain(value)), details: detailsOf(rest) };
}

/** `{"max_range":3}` reads as "max range: 3". */
export function detailsOf(parameters: unknown): string {
  const fields = fieldsOf(parameters);
  if (!fields) return String(parameters).replace(/^\{"|"/g, "").replace(/[:,]/g, "$& ");
  return Object.entries(fields).map(([key, it]) => `${spaced(key)}: ${plain(it)}`).join(", ");
}

export function asOneLine({ doing, details }: Phrase): string {
  return details ? `${doing} (${details})` : doing;
}

export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

/** A path, or a name from a file, keeps its case. */
export function capitalized(text: string): string {
  return text.replace(/^[a-z](?=[a-z']*(,? |$))/, (letter) => letter.toUpperCase());
}

export function plain(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return `${+value.toFixed(2)}`;
  if (Array.isArray(value)) return value.map(plain).join(", ");
  return value && typeof value === "object" ? `(${detailsOf(value)})` : String(value);
}

function fieldsOf(parameters: unknown): Record<string, unknown> | undefined {
  try {
    return { ...typeof parameters === "string" ? JSON.parse(parameters) : parameters };
  } catch {
    return undefined;
  }
}
