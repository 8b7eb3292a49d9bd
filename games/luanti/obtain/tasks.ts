import type { Approach } from "./approach.ts";
import { type Recipe, tally, type WildBlock } from "./catalogue.ts";

/** One line of a plan. `count` is how many of `item` it adds. */
export type Task =
  & { item: string; count: number }
  & (
    | { do: "gather"; source: WildBlock; approach: Approach; tool: string }
    | { do: "craft"; recipe: Recipe; grid: string[]; times: number }
    | { do: "smelt"; recipe: Recipe; input: string; times: number; fuel: string }
  );

/** Logs taken along on a long dig, for the tools that replace broken ones. */
const SPARE_LOGS = 2;
const LONG_DIG = 40;

function joinRepeats(tasks: Task[]): Task[] {
  const joined: Task[] = [];
  for (const task of tasks) {
    const last = joined.at(-1);
    if (
      task.do === "craft" && last?.do === "craft" && `${last.grid}` === `${task.grid}` &&
      last.item === task.item
    ) {
      joined[joined.length - 1] = {
        ...last,
        count: last.count + task.count,
        times: last.times + task.times,
      };
    } else joined.push(task);
  }
  return joined;
}

/** Puts first, in one trip each, whatever needs no tool: it would be a long way back for a log. */
export function arrange(tasks: Task[]): Task[] {
  const byHand = (task: Task): boolean => task.do === "gather" && !task.tool;
  const trips = [...Map.groupBy(tasks.filter(byHand), ({ item }) => item).values()]
    .map((same) => ({ ...same[0], count: same.reduce((sum, { count }) => sum + count, 0) }));
  const logs = trips.find((task) => task.do === "gather" && task.source.trunk);
  const digsFar = tasks.some((it) => it.do === "gather" && it.tool && it.approach.digs > LONG_DIG);
  if (logs && digsFar) logs.count += SPARE_LOGS;
  const walk = (task: Task): number => task.do === "gather" ? task.approach.seconds : 0;
  trips.sort((a, b) => walk(a) - walk(b));

  // A search is far quicker with a pick, for the hills on the way.
  const rest = joinRepeats(tasks.filter((task) => !byHand(task)));
  const firstUse = rest.findIndex((task) => task.do === "gather");
  const toolMaking = rest.slice(0, Math.max(0, firstUse)), needed = ingredientsOf(toolMaking);
  const canWait = (task: Task): boolean =>
    task.do === "gather" && task.approach.by === "walking" && !task.source.trunk &&
    !needed[task.item];
  const { now = [], later = [] } = Object.groupBy(trips, (it) => canWait(it) ? "later" : "now");
  return [...now, ...toolMaking, ...later, ...rest.slice(toolMaking.length)];
}

/** How many of each item the tasks use up. */
export function ingredientsOf(tasks: Task[]): Record<string, number> {
  const used = tasks.flatMap((task): string[] => {
    if (task.do === "gather") return [];
    return Array(task.times).fill(task.do === "craft" ? task.grid : task.input).flat();
  });
  return Object.fromEntries(tally(used));
}

export function describe(task: Task): string {
  const what = `${task.do} ${task.count} ${task.item}`;
  if (task.do === "craft") return what;
  if (task.do === "smelt") return `${what} from ${task.input}, burning ${task.fuel}`;
  const { approach, source, tool } = task;
  const from = source.block === task.item ? "" : ` from ${source.block}`;
  const where = approach.by === "digging"
    ? `, digging down to y=${approach.y}`
    : approach.by === "walking"
    ? ", after a search"
    : "";
  return `${what}${from}${tool && ` with ${tool}`}${where}`;
}
