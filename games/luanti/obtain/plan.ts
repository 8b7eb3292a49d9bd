import type { Tool } from "./catalogue.ts";
import type { Task } from "./tasks.ts";

export type Carried = { item: string; count: number; wear?: number }[];

/** An imagined future. It is copied, never changed, so that a dead end costs nothing. */
export interface Plan {
  stock: Record<string, number>;
  /** By tool, how much of them is left: 1.5 is a new one and a half-worn one. */
  life: Record<string, number>;
  tasks: Task[];
  seconds: number;
}

export const add = (
  counts: Record<string, number>,
  item: string,
  count: number,
): typeof counts => ({
  ...counts,
  [item]: (counts[item] ?? 0) + count,
});

export const emptyPlan = (carried: Carried): Plan => ({
  stock: Object.fromEntries(carried.map(({ item, count }) => [item, count])),
  life: Object.fromEntries(
    carried.map(({ item, count, wear = 0 }) => [item, count * (1 - wear / 100)]),
  ),
  tasks: [],
  seconds: 0,
});

export const after = (task: Task, seconds: number, plan: Plan): Plan => ({
  stock: add(plan.stock, task.item, task.count),
  life: add(plan.life, task.item, task.count),
  tasks: [...plan.tasks, task],
  seconds: plan.seconds + seconds,
});

export const digsLeft = ({ life }: Plan, { item, uses }: Tool): number =>
  uses ? (life[item] ?? 0) * uses : Infinity;

/** The plan after some digs, which wear out each of the tools in turn. */
export function wear(plan: Plan, tools: Tool[], digs: number): Plan {
  for (const tool of tools) {
    const used = Math.min(digs, digsLeft(plan, tool));
    if (used && tool.uses) plan = { ...plan, life: add(plan.life, tool.item, -used / tool.uses) };
    digs -= used;
  }
  return plan;
}
