import { z } from "zod";
import { isFields } from "./json.ts";

/** A JSON Schema, with the keywords that we read ourselves. */
export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  items?: Schema;
  maxItems?: number;
  anyOf?: Schema[];
  enum?: unknown[];
  description?: string;
  /** Ours: null is an error here, not "not given", because absence would grant more. */
  refusesNull?: boolean;
  [keyword: string]: unknown;
}

/** The JSON Schema of what a zod type accepts, without keywords that only cost a model tokens. */
export function toSchema(type: z.ZodType): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    override({ jsonSchema: node }): void {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (isFields(node.propertyNames) && Object.keys(node.propertyNames).length === 1) {
        delete node.propertyNames;
      }
    },
  });
  return schema as Schema;
}
