import { z } from "zod";
import {
  CHANGE_SCENE,
  color,
  count,
  file,
  flag,
  list,
  node,
  nodeName,
  number,
  oneOf,
  shape,
  table,
  text,
  xy,
  xyz,
} from "./table.ts";

const parent = { parent_path: node };
const axes = xyz.partial();
const placed = { name: nodeName, position: axes };
const turned = { ...placed, rotation: axes.describe("Degrees") };
const spread = z.union([number, z.object({ min: number, max: number })]);
const curve = z.union([file, z.object({ points: list(xy) })]);

export const ramp = list(z.object({ offset: number, color }));

export const THREE_D = table("3d", {
  "3d.create_primitive": [CHANGE_SCENE, "Add a simple 3D mesh.", {
    ...parent,
    primitive: oneOf("box sphere cylinder capsule plane prism"),
  }, {
    ...placed,
    size: axes,
    material: shape({}, {
      type: oneOf("StandardMaterial3D"),
      albedo_color: color,
      metallic: number,
      roughness: number,
    }),
  }],
  "3d.create_light": [CHANGE_SCENE, "Add a 3D light.", {
    ...parent,
    light_type: oneOf("directional omni spot"),
  }, { ...turned, color, energy: number, shadow: flag }],
  "3d.create_camera": [CHANGE_SCENE, "Add a 3D camera.", parent, {
    ...turned,
    projection: oneOf("perspective orthogonal"),
    fov: number,
    size: number,
    current: flag,
  }],
  "3d.setup_environment": [
    CHANGE_SCENE,
    "Add a WorldEnvironment with sky, ambient light and fog.",
    parent,
    {
      name: nodeName,
      sky: shape({}, {
        type: text,
        sky_top_color: color,
        sky_horizon_color: color,
        ground_bottom_color: color,
      }),
      ambient_light: shape({}, { color, energy: number }),
      fog: shape({}, { enabled: flag, color, density: number }),
      tonemap: oneOf("linear reinhardt filmic aces"),
    },
  ],
});

export const SHAPES = table("shapes", {
  "path2d.edit_curve": [CHANGE_SCENE, "Change the points of a Path2D, such as a patrol route.", {
    node_path: node,
    action: oneOf("set add remove clear"),
  }, {
    points: list(shape({ position: xy }, { in_handle: xy, out_handle: xy })),
    index: count,
  }],
  "navigation.edit_polygon": [
    { ...CHANGE_SCENE, name: "navigation_edit" },
    "Outline or bake a NavigationRegion2D, for pathfinding.",
    {
      node_path: node,
      action: oneOf("set add_outline remove_outline clear bake"),
    },
    { outlines: list(list(xy)), outline: list(xy), index: count },
  ],
  "node.collision_from_sprite": [
    { ...CHANGE_SCENE, name: "collision_from_texture" },
    "Trace a sprite's opaque pixels into a collision polygon.",
    { sprite_path: node },
    {
      ...parent,
      target_name: nodeName,
      simplification: number,
    },
  ],
});

export const PARTICLES = table("particles", {
  "particles.create": [CHANGE_SCENE, "Add a particle effect, from a preset or from scratch.", {
    ...parent,
    type: oneOf("2d 3d"),
  }, {
    ...placed,
    preset: oneOf("fire smoke sparks rain snow explosion magic dust"),
    amount: count,
    lifetime: number,
    one_shot: flag,
    explosiveness: number,
    speed_scale: number,
    local_coords: flag,
    texture_path: file,
    mesh: oneOf("quad box sphere"),
    emission_shape: oneOf("point sphere sphere_surface box ring"),
    emission_sphere_radius: number,
    emission_box_extents: xyz,
    direction: xyz,
    spread: number,
    gravity: xyz,
    initial_velocity: spread,
    angular_velocity: spread,
    orbit_velocity: spread,
    damping: spread,
    angle: spread,
    scale_range: spread,
    hue_variation: spread,
    color,
    color_ramp: z.union([
      file,
      shape({ points: ramp }, { interpolation: oneOf("linear cubic constant") }),
    ]),
    alpha_curve: curve,
    scale_curve: curve,
    turbulence_enabled: flag,
    turbulence_noise_strength: number,
    particle_flag_align_y: flag,
  }],
});
