import { TagalongError } from "../../../lib/errors.ts";
import type { Envelope } from "../envelope.ts";
import { distance, type Point } from "./point.ts";
import type { Questions } from "./questions.ts";
import { QUERY_ANSWER, read, SEARCH_ANSWER, type SearchResult } from "./wire.ts";

/** The game scans the whole square inside one frame. */
const MOST_RANGE = 200;
/** A material with no more hits than this is found in one search. */
const FEW = 200;

export type Search = { material: string; range?: number; limit?: number };

export interface Scan {
  view: "side";
  left: number;
  top: number;
  rows: string[][];
}

interface Match {
  material: string;
  position: Point;
  distance: number;
}

interface Found {
  matches: Match[];
  total: number;
  /** Set when less was searched than was asked for. */
  range?: number;
}

/** Reads the world's tiles. */
export class Terrain {
  #questions: Questions;
  #last: Promise<unknown> = Promise.resolve();

  constructor(questions: Questions) {
    this.#questions = questions;
  }

  async scan(centre: Point, range: number): Promise<Scan> {
    // One more all round, since the game may round a centre on a tile's edge the other way.
    const square = { ...centre, range: range + 1 };
    const [query, search] = await this.#ask(
      { type: "query", data: square },
      { type: "search", data: { ...square, material: "", limit: 1 } },
    );
    // A query gives tile numbers only. Any hit of a search shows how they map to the world.
    const [hit] = readSearch(search).Matches;
    const offset = hit
      ? { x: hit.TileX - hit.WorldX, y: hit.TileY - hit.WorldY }
      : { x: 0.5, y: 0.5 };
    const left = Math.round(centre.x + offset.x) - range;
    const top = Math.round(centre.y + offset.y) + range;
    const side = 2 * range + 1;
    const rows = Array.from({ length: side }, () => Array<string>(side).fill(""));
    for (const { TileX, TileY, Material } of read(QUERY_ANSWER, query).environment.NearbyTerrain) {
      const row = rows[top - TileY];
      if (row?.[TileX - left] === "") row[TileX - left] = Material;
    }
    return { view: "side", left: left - offset.x, top: top - offset.y, rows };
  }

  /** The mod returns the leftmost hits, so the nearest are known only from a square seen whole. */
  async search(
    centre: Point,
    { material, range: asked = 100, limit = 20 }: Search,
  ): Promise<Found> {
    const range = Math.min(asked, MOST_RANGE);
    const find = async (range: number, limit: number): Promise<Found> => {
      const data = { ...centre, material, range, limit };
      const [answer] = await this.#ask({ type: "search", data });
      return nearestFirst(centre, readSearch(answer));
    };
    let { matches, total } = await find(range, FEW);
    for (let reach = Math.min(4, range); matches.length < total;) {
      ({ matches } = await find(reach, (2 * reach + 1) ** 2));
      // A hit in the square's corner may be farther than one just beyond its side.
      const needed = matches[limit - 1]?.distance ?? Infinity;
      if (needed <= reach || reach === range) break;
      reach = Math.min(range, Math.ceil(Math.min(needed, reach * 1.5 + 4)));
    }
    return { matches: matches.slice(0, limit), total, ...range < asked && { range } };
  }

  /** One at a time, so that many callers cannot pile their scans into one frame. */
  #ask(...requests: Envelope[]): Promise<unknown[]> {
    const answers = this.#last.then(() => this.#questions.ask(requests));
    this.#last = answers.then(() => {}, () => {});
    return answers;
  }
}

export function noLevel(): TagalongError {
  return new TagalongError("failed", "The game is not in a level. Ask the player to start one.");
}

function readSearch(answer: unknown): SearchResult {
  const result = read(SEARCH_ANSWER, answer).search_result;
  if (!result?.TotalScanned) throw noLevel();
  return result;
}

function nearestFirst(centre: Point, { Matches, TotalMatched }: SearchResult): Found {
  const matches = Matches.map(({ Material, WorldX, WorldY }) => {
    const position = { x: WorldX, y: WorldY };
    return { material: Material, position, distance: distance(centre, position) };
  });
  return { matches: matches.sort((a, b) => a.distance - b.distance), total: TotalMatched };
}
