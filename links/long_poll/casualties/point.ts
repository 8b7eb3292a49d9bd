export interface Point {
  x: number;
  y: number;
}

/** The game's 32-bit floats end in noise that would only cost a model tokens. */
export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

export function point(x: number, y: number): Point {
  return { x: round(x), y: round(y) };
}

export function distance(a: Point, b: Point): number {
  return round(Math.hypot(a.x - b.x, a.y - b.y));
}
