import type { Point } from "./cave.ts";

/** What each item does when it is used. */
export const ITEMS: Record<string, { heals?: number; feeds?: number }> = {
  bandage: { heals: 40 },
  bread: { feeds: 40 },
  gem: {},
};

export class Companion {
  position: Point;
  health = 100;
  oxygen = 100;
  hunger = 20;
  /** Enough for ten minutes, if only someone thinks to use it. */
  readonly inventory: Map<string, number> = new Map([["bandage", 3], ["bread", 3]]);

  constructor(position: Point) {
    this.position = position;
  }

  heal(amount: number): void {
    this.health = Math.min(100, this.health + amount);
  }

  add(item: string): void {
    this.inventory.set(item, (this.inventory.get(item) ?? 0) + 1);
  }

  remove(item: string): void {
    const count = this.inventory.get(item);
    if (!count) {
      const carried = [...this.inventory.keys()].join(", ") || "nothing";
      throw new Error(`The companion has no ${item}. It carries ${carried}.`);
    }
    if (count > 1) this.inventory.set(item, count - 1);
    else this.inventory.delete(item);
  }

  use(item: string): void {
    const { heals = 0, feeds = 0 } = ITEMS[item] ?? {};
    if (this.inventory.has(item) && !heals && !feeds) throw new Error(`A ${item} has no use.`);
    this.remove(item);
    this.heal(heals);
    this.hunger = Math.max(0, this.hunger - feeds);
  }
}
