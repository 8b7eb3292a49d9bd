import { command, type State, z } from "tagalong";

const SUMMARY_BYTES = 2000;
const MAX_NAMES = 30;

export default command({
  description: "Read the game's state: health, position, inventory, what is near. A summary of " +
    "2 KB at most; paths gives chosen parts in full.",
  input: {
    player: z.enum(["human", "ai"]).optional().describe("Whose body; by default the active one"),
    paths: z.array(z.string()).optional().describe('Such as "health" or "entities[0].position"'),
    changed: z.boolean().optional().describe("Only what changed since your last read"),
  },
  readOnly: true,
  async run({ player, paths, changed }, { game }) {
    const keys = paths?.map((path) => path.split(/[.[\]]/).filter(Boolean));
    const other = player && await game.can("get_body");
    const state = other
      ? await game.order<State>("get_body", { player })
      : await game.state({ names: keys?.map(([name]) => name), changed, remember: true });
    if (player === "human" && !other) {
      const { body, human } = await game.state({ names: ["body", "human"] });
      if (body !== "human") return { human: human ?? null };
    }
    if (!paths || !keys) return summary(state);
    const shown = paths.map((path, i) => [path, keys[i].reduce(member, state) ?? null] as const)
      .filter((_, i) => !changed || keys[i][0] in state);
    // A mistyped name would otherwise look like a value that is null.
    const unknown = !changed && keys.some(([name]) => !Object.hasOwn(state, name));
    return {
      ...Object.fromEntries(shown),
      stale_seconds: state.stale_seconds,
      names_in_state: unknown
        ? Object.keys(other ? state : await game.state()).slice(0, MAX_NAMES)
        : undefined,
    };
  },
});

function member(value: unknown, key: string): unknown {
  return Object.hasOwn(Object(value), key) ? Object(value)[key] : undefined;
}

/** The most detail that fits. Small members stay whole while the largest are cut down. */
function summary(state: State): Record<string, unknown> {
  const note = { cut: "… marks what is left out; ask for it with paths" };
  let room = SUMMARY_BYTES - size(note) - 20;
  const members = Object.entries(state).map(([name, value]) => ({
    name,
    value,
    whole: shorten(value, 50),
  }))
    .map((it) => ({ ...it, bytes: size(it.whole) }));
  const shown = new Map<string, unknown>();
  for (
    const [i, { name, value, whole, bytes }] of members.toSorted((a, b) => a.bytes - b.bytes)
      .entries()
  ) {
    const share = Math.min(room, Math.max(80, room / (members.length - i))) - size(name) - 2;
    const fit = bytes <= share
      ? whole
      : [20, 12, 8, 5, 3, 1, 0].values().map((n) => shorten(value, n)).find((it) =>
        size(it) <= share
      );
    if (fit === undefined) continue;
    shown.set(name, fit);
    room -= size(name) + size(fit) + 2;
  }
  const kept = members.filter(({ name }) => shown.has(name)).map((
    { name },
  ) => [name, shown.get(name)]);
  const missing = members.length - kept.length;
  const result = { ...Object.fromEntries(kept), ...missing && { "…": `${missing} more` } };
  return JSON.stringify(result).includes("…") ? { ...result, ...note } : result;
}

/** A copy with numbers rounded, and at most `items` in each list. */
function shorten(value: unknown, items: number, depth = 0): unknown {
  if (typeof value === "number") {
    return Math.abs(value) < 1 ? +value.toPrecision(2) : +value.toFixed(2);
  }
  if (typeof value === "string") {
    const length = 20 + items * 20;
    return value.length > length ? `${value.slice(0, length).toWellFormed()}…` : value;
  }
  if (typeof value !== "object" || value === null) return value;
  if (items === 0 || depth > 4) return "…";
  const more = (left: number): string[] => left > 0 ? [`… ${left} more`] : [];
  if (Array.isArray(value)) {
    const first = value.slice(0, items).map((item) => shorten(item, items, depth + 1));
    return [...first, ...more(value.length - items)];
  }
  const names = Object.keys(value);
  const fields = Math.max(items, 8);
  return Object.fromEntries([
    ...names.slice(0, fields).map((name) => [name, shorten(member(value, name), items, depth + 1)]),
    ...more(names.length - fields).map((text) => ["…", text]),
  ]);
}

function size(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}
