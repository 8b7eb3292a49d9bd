import { encode } from "fast-png";
import { HEIGHT, type Material, type Point, WIDTH } from "./cave.ts";
import type { World } from "./world.ts";

const CELL = 8;

const COLOURS: Record<Material, number> = {
  "": 0x14121c,
  rock: 0x4a4458,
  iron_ore: 0x8a6a58,
  crystal: 0x8f7fe0,
  ladder: 0x9a7b3c,
  water: 0x2b62b8,
  lava: 0xff5a1f,
  spikes: 0xb8bcc8,
};

/** The whole cave as a PNG: the player yellow, the companion green, the crawler red, items white. */
export function paint(world: World): Uint8Array {
  const [width, height] = [WIDTH * CELL, HEIGHT * CELL];
  const data = new Uint8Array(width * height * 3);
  function square({ x, y }: Point, colour: number, inset = 0): void {
    const pixel = [colour >> 16, colour >> 8, colour];
    for (let row = 2 * inset; row < CELL; row++) {
      for (let column = inset; column < CELL - inset; column++) {
        data.set(pixel, (((HEIGHT - 1 - y) * CELL + row) * width + x * CELL + column) * 3);
      }
    }
  }
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      const material = world.cave.at(x, y);
      square({ x, y }, !material && world.isLit({ x, y }) ? 0x352a1e : COLOURS[material]);
    }
  }
  for (const { position } of world.items) square(position, 0xffffff, 2);
  square(world.crawler.position, 0xe5383b, 1);
  square(world.human, 0xffd23f, 1);
  if (world.companion) square(world.companion.position, 0x3ddc84, 1);
  return encode({ width, height, data, channels: 3 });
}
