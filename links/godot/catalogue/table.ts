import { z } from "zod";
import type { Action } from "../../../core/games/action.ts";
import { toSchema } from "../../../lib/schema.ts";

export type Side = "editor" | "runtime";

/** An action, with the toolkit's method that carries it out. */
export interface Method extends Action {
  method: string;
  /** Who has the method: the editor, or the running game. */
  side: Side;
  /** Works on the edited scene, so the editor holds it back while another tab is in front. */
  onScene?: boolean;
  timeoutMs?: number;
  /** The oldest version of Godot that has it. */
  since?: string;
  /** Defined by the project rather than by the toolkit. */
  extension?: boolean;
}

type Traits = Partial<Method>;

export const READ: Traits = { readOnly: true };
export const CHANGE: Traits = {};
export const READ_SCENE: Traits = { readOnly: true, onScene: true };
export const CHANGE_SCENE: Traits = { onScene: true };
export const RUN_CODE: Traits = { dangerous: true };

type Row = [Traits, description: string, required?: z.ZodRawShape, optional?: z.ZodRawShape];

/** Rows are keyed by method. An action's name is that with `_` for `.`, unless its traits say. */
export function table(group: string, rows: Record<string, Row>, side: Side = "editor"): Method[] {
  return Object.entries(rows).map(([method, [traits, description, required, optional]]) => ({
    name: method.replace(".", "_"),
    alias: method.includes(".") ? method : undefined,
    method,
    side,
    group,
    description,
    schema: toSchema(shape(required, optional)),
    ...traits,
  }));
}

export function shape(required?: z.ZodRawShape, optional?: z.ZodRawShape): z.ZodObject {
  return z.object({ ...required, ...z.object(optional).partial().shape });
}

export function oneOf(choices: string): z.ZodType {
  return z.enum(choices.split(" "));
}

export const text = z.string();
export const flag = z.boolean();
export const number = z.number();
export const integer = z.int();
export const count = z.int().min(0);
export const milliseconds = count.max(60_000);
export const list = z.array;

/** Some names are pasted into a scene file unescaped. */
export const nodeName = text.regex(/^[^"\\\n\r]*$/);
export const file = text.describe("res://…");
export const node = text.describe('From the scene\'s root, which is "."');
export const value = z.unknown().describe(
  'JSON, or tagged: {"type":"Vector2","x":1,"y":2}. Also Vector3, Vector4, Vector2i, Vector3i, ' +
    "Color{r,g,b,a}, Rect2{x,y,w,h}, Transform2D{x_axis,y_axis,origin}, " +
    "Transform3D{basis,origin}, NodePath{path}, Resource{path}, NewResource{class,properties}, " +
    "PackedVector2Array{values}, LayerMask{category,layers}",
);
export const properties = z.record(text, value);

export const xy = z.object({ x: number, y: number });
export const xyz = z.object({ x: number, y: number, z: number });
export const size = z.object({ x: integer, y: integer });
export const area = z.object({ x: integer, y: integer, width: integer, height: integer });
export const color = shape({}, { r: number, g: number, b: number, a: number });

export const if_exists = oneOf("return fail replace").default("return");
export const page = { offset: count, limit: count };
export const logFilter = {
  limit: count,
  source: oneOf("buffer file"),
  text_filter: text,
  is_regex: flag,
};
export const picture = {
  image_detail: oneOf("full mid low"),
  image_response_mode: oneOf("inline disk both"),
  // The editor would also write over the project's own images.
  save_path: text.regex(/^user:\/\/screenshots\/.+\.png$/),
};
