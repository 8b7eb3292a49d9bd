import { z } from "zod";
import {
  area,
  CHANGE,
  CHANGE_SCENE,
  color,
  count,
  file,
  flag,
  integer,
  list,
  node,
  number,
  oneOf,
  properties,
  READ_SCENE,
  shape,
  size,
  table,
  text,
  xy,
} from "./table.ts";

const tile = { atlas_x: integer, atlas_y: integer };
const paint = { source_id: integer.describe("-1 erases"), ...tile, alternative_tile: integer };
const source = { source_id: count };
const layers = z.union([integer, list(z.union([integer, text]))]).describe(
  "A bit mask, or layer numbers or names",
);

function polygon(shorthands: string): z.ZodType {
  return z.union([oneOf(shorthands), list(xy)]);
}

function tiles(settings: z.ZodRawShape): z.ZodRawShape {
  return { file_path: file, tiles: list(shape(tile, settings)) };
}

export const TILES = table("tiles", {
  "tilemap.read_cells": [READ_SCENE, "Read which tiles are placed in a tile map.", {
    node_path: node,
  }, { region: area, ...source, layer: count }],
  "tilemap.set_cells": [CHANGE_SCENE, "Paint or erase cells and rectangles in a tile map.", {
    node_path: node,
  }, {
    cells: list(shape(size.shape, paint)),
    regions: list(shape(area.shape, paint)),
    layer: count,
  }],
  "tileset.create": [CHANGE, "Make a TileSet by cutting an image into tiles.", {
    file_path: file,
    texture_path: file,
  }, {
    tile_size: size,
    physics: flag,
    collision_layer: layers,
    collision_mask: layers,
  }],
  "tileset.add_source": [CHANGE, "Add another image's tiles to a TileSet.", {
    file_path: file,
    texture_path: file,
  }, { tile_size: size }],
  "tileset.remove_source": [CHANGE, "Take an image and all its tiles out of a TileSet.", {
    file_path: file,
    ...source,
  }],
  "tileset.add_alternative": [CHANGE, "Add a flipped or tinted variant of a tile.", {
    file_path: file,
    ...tile,
  }, {
    ...source,
    flip_h: flag,
    flip_v: flag,
    transpose: flag,
    modulate: color,
  }],
  "tileset.remove_alternative": [CHANGE, "Remove a variant of a tile.", {
    file_path: file,
    ...tile,
    alternative_id: count,
  }, source],
  "tileset.setup_layers": [
    CHANGE,
    "Give a TileSet the terrains and layers that its tiles can then use.",
    { file_path: file },
    {
      terrain_sets: list(
        shape({}, {
          mode: oneOf("match_corners_and_sides match_corners match_sides"),
          terrains: list(text),
        }),
      ),
      custom_data: list(
        shape({ name: text }, {
          type: oneOf("int float bool string vector2 vector2i vector3 color"),
        }),
      ),
      physics_layers: count,
      navigation_layers: count,
      occlusion_layers: count,
    },
  ],
  "tileset.edit_physics": [
    CHANGE,
    "Set tiles' collision shapes.",
    tiles({
      physics_polygon: polygon("full none one_way"),
      physics_layer: count,
      one_way_collision: flag,
    }),
    source,
  ],
  "tileset.edit_navigation": [
    CHANGE,
    "Set the walkable part of tiles.",
    tiles({ navigation_polygon: polygon("full none"), navigation_layer: count }),
    source,
  ],
  "tileset.edit_terrain": [
    CHANGE,
    "Set tiles' terrains and neighbours, for auto-tiling.",
    tiles({
      terrain_set: integer,
      terrain: integer,
      terrain_peering: z.record(text, integer).describe("Side or corner to terrain"),
    }),
    source,
  ],
  "tileset.edit_visuals": [
    CHANGE,
    "Set tiles' light occlusion, animation and probability.",
    tiles({
      occlusion_polygon: polygon("full none"),
      occlusion_layer: count,
      probability: number,
      animation: properties.describe(
        "Any of frame_count, columns, frame_duration, frames, separation",
      ),
    }),
    source,
  ],
  "tileset.edit_custom_data": [
    CHANGE,
    "Set tiles' values in custom data layers.",
    tiles({ custom_data: properties }),
    source,
  ],
});
