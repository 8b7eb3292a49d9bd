/** The game under the Casualties Unknown stand-in: bodies made of limbs, on a map of tiles. */

const LIMBS = [
  ["Head", 0, 1],
  ["UpTorso", 0, 0.3],
  ["DownTorso", 0, -0.2],
  ...["UpArm", "DownArm", "Hand", "Thigh", "Crus", "Foot"].flatMap((name, i) => [
    [`${name}F`, 0.3, 0.4 - i * 0.35],
    [`${name}B`, -0.3, 0.4 - i * 0.35],
  ]),
];

let instances = -4000;

export function newBody(x, y = 1.5, more = {}) {
  const limbs = LIMBS.map(([name, dx, dy]) => ({ id: `${name}_${instances -= 2}`, dx, dy }));
  const vitals = { health: 1500, temperature: 36.8, oxygen: 99, hunger: 100, thirst: 100 };
  return { x, y, limbs, ...vitals, stamina: 100, items: [], type: "creature", ...more };
}

export class World {
  human = newBody(0);
  ai = undefined;
  /** Enemies and creatures. */
  others = [];
  /** Tile number less world position. */
  offset = 511.5;
  /** The material at a tile's centre, or nothing. */
  materialAt = (_x, y) => y < 0 ? "Rock" : undefined;
  /** The real mod looks for items in the wrong place. */
  seesItems = false;
  /** The most tiles scanned for one message. */
  widestScan = 0;

  get active() {
    return this.ai ?? this.human;
  }

  itemsOf(body) {
    return this.seesItems ? body.items : [];
  }

  snapshot(body) {
    if (!body) return null;
    return {
      Position: { X: Math.fround(body.x), Y: Math.fround(body.y) },
      Health: body.health,
      MaxHealth: 1500,
      Temperature: Math.fround(body.temperature),
      Oxygen: body.oxygen,
      Items: this.itemsOf(body),
      CurrentAction: "active",
    };
  }

  periodic() {
    const { active, ai, human } = this;
    const Entities = [human, ...this.others].filter((it) => it && it !== active).flatMap((body) =>
      body.limbs.map(({ id, dx, dy }) => {
        const [X, Y] = [body.x + dx, body.y + dy];
        const Distance = Math.hypot(X - active.x, Y - active.y);
        return { Id: id, Type: body.type, X, Y, Distance, Health: body.health / 15 };
      })
    ).filter(({ Distance }) => Distance <= 20);
    return {
      player: this.snapshot(active),
      ...ai && human && { human: { x: human.x, y: human.y } },
      environment: { Entities, NearbyTerrain: this.tiles(active, 20) },
    };
  }

  query({ player, x, y, range = 20 }) {
    const body = player === "human" ? this.human : player === "ai" ? this.ai : this.active;
    const centre = x !== undefined && y !== undefined ? { x, y } : body ?? { x: 0, y: 0 };
    const environment = { Entities: [], NearbyTerrain: this.tiles(centre, range) };
    return { player: this.snapshot(body), environment, query_x: centre.x, query_y: centre.y };
  }

  search({ material = "", x, y, range = 100, limit = 20 }) {
    const centre = x !== undefined && y !== undefined ? { x, y } : this.active;
    if (!centre) return { search_result: null };
    const hits = this.tiles(centre, range)
      .filter(({ Material }) => Material.toLowerCase().includes(material.toLowerCase()));
    const Matches = hits.slice(0, limit)
      .map((it) => ({ ...it, WorldX: it.TileX - this.offset, WorldY: it.TileY - this.offset }));
    const TotalScanned = this.human ? (2 * range + 1) ** 2 : 0;
    const result = { MaterialFilter: material, Matches, TotalScanned, TotalMatched: hits.length };
    return { search_result: result };
  }

  /** By rising x, then rising y. In the menus, where there is no human, there is no map. */
  tiles({ x, y }, range) {
    this.widestScan = Math.max(this.widestScan, (2 * range + 1) ** 2);
    const [cx, cy] = [x, y].map((it) => Math.round(it + this.offset));
    const tiles = [];
    for (let TileX = cx - range; this.human && TileX <= cx + range; TileX++) {
      for (let TileY = cy - range; TileY <= cy + range; TileY++) {
        const Material = this.materialAt(TileX - this.offset, TileY - this.offset);
        if (Material) tiles.push({ TileX, TileY, Material });
      }
    }
    return tiles;
  }

  /** The interrupts of one tick. A periodic report brings duplicates. */
  interrupts(reported) {
    const { health, oxygen, temperature: temp } = this.active;
    return [
      health <= 0 && ["player_dead", 10, { reason: "Player died" }],
      health < 30 && ["health_critical", 9, { health, source: "low_hp" }],
      oxygen < 10 && ["oxygen_low", 9, { oxygen }],
      temp > 40 && ["temperature_high", 8, { temp }],
      temp < 30 && ["temperature_low", 8, { temp }],
      reported && health < 30 && ["health_critical", 9, { health }],
      reported && (temp > 40 || temp < 30) && ["temperature_critical", 8, { temp }],
    ].filter(Boolean).map(([reason, priority, data]) => ({ reason, priority, data }));
  }

  /** The mod's reading of a rule: whatever it cannot read is false. */
  holds(condition) {
    const [name, operator, number] = condition.split(" ");
    const known = ["health", "temperature", "oxygen", "hunger", "thirst", "stamina"];
    const [a, b] = [known.includes(name) ? this.active[name] : -1, Number(number)];
    return a >= 0 &&
      { "<": a < b, ">": a > b, "<=": a <= b, ">=": a >= b, "==": a === b }[operator];
  }
}
