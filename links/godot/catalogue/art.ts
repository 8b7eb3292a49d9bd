import { z } from "zod";
import {
  CHANGE,
  count,
  file,
  flag,
  if_exists,
  integer,
  list,
  milliseconds,
  number,
  oneOf,
  properties,
  READ,
  shape,
  table,
  text,
  xy,
} from "./table.ts";
import { ramp } from "./world.ts";

const tint = z.union([text, list(number)]).describe('"#rrggbb", a name, or [r, g, b, a]');
const tangent = oneOf("free linear");
const imported = { if_exists, wait_for_scan_ms: milliseconds };

export const ART = table("art", {
  "texture.generate": [CHANGE, "Draw a placeholder PNG: a shape with an optional label.", {
    file_path: file,
  }, {
    shape: oneOf("solid circle triangle diamond arrow checkerboard grid"),
    width: count,
    height: count,
    fill_color: tint,
    background_color: tint,
    outline_color: tint,
    outline_width: number,
    label: text,
    label_color: tint,
    direction: oneOf("up down left right"),
    cell_size: count,
    ...imported,
  }],
  "theme.edit": [CHANGE, "Make or change a UI theme's colours, fonts, icons and boxes.", {
    file_path: file,
    edits: list(shape({
      type_name: text.describe("Such as Button"),
      property_type: oneOf("color constant font font_size icon stylebox"),
      property: text,
      value: z.unknown().describe(
        "{r,g,b,a}, a number, a res:// path, or a box: " +
          "{type, bg_color, border_color, border_width, corner_radius, content_margin}",
      ),
    })),
  }],
  "procedural.edit_gradient": [CHANGE, "Make or change a colour Gradient resource.", {
    file_path: file,
  }, {
    action: oneOf("set add_point remove_point"),
    points: ramp,
    index: count,
    interpolation_mode: oneOf("linear cubic constant"),
  }],
  "procedural.edit_curve": [CHANGE, "Make or change a Curve resource, as for easing.", {
    file_path: file,
  }, {
    action: oneOf("set add_point remove_point clear"),
    points: list(
      shape({ position: xy }, {
        left_tangent: number,
        right_tangent: number,
        left_mode: tangent,
        right_mode: tangent,
      }),
    ),
    index: count,
    min_value: number,
    max_value: number,
  }],
  "procedural.edit_noise": [
    CHANGE,
    "Make or change a FastNoiseLite resource.",
    { file_path: file },
    {
      noise_type: oneOf("simplex simplex_smooth cellular perlin value value_cubic"),
      seed: integer,
      frequency: number,
      fractal_type: oneOf("none fbm ridged ping_pong"),
      octaves: count,
      lacunarity: number,
      gain: number,
      cellular_distance_function: oneOf("euclidean euclidean_squared manhattan hybrid"),
      cellular_return_type: oneOf(
        "cell_value distance distance2 distance2_add distance2_sub distance2_mul distance2_div",
      ),
      domain_warp_enabled: flag,
      domain_warp_amplitude: number,
    },
  ],
});

export const AUDIO = table("audio", {
  "sound.generate": [CHANGE, "Synthesise a placeholder sound of up to 5 s as a WAV file.", {
    file_path: file,
  }, {
    waveform: oneOf("sine square triangle sawtooth noise"),
    frequency: number,
    end_frequency: number,
    duration: number,
    volume: number,
    fade_in: number,
    fade_out: number,
    decay: number,
    ...imported,
  }],
  "audiobus.list": [READ, "List the audio buses with their volumes and effects."],
  "audiobus.edit": [CHANGE, "Add, remove or adjust an audio bus or its effects.", {
    action: oneOf("add_bus remove_bus set_bus add_effect remove_effect"),
  }, {
    bus_name: text,
    bus_index: count,
    send_to: text,
    volume_db: number,
    solo: flag,
    mute: flag,
    effect: shape({}, {
      type: text.describe("Such as Reverb"),
      index: integer,
      enabled: flag,
      properties,
    }),
  }],
});
