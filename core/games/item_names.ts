import { type Fields, isFields } from "../../lib/json.ts";
import type { Reader } from "../../lib/validate.ts";
import { ITEM_KEYS } from "../companion.ts";

/** Reads an item as rules do: in any letter case, and without its mod's prefix. Under either key. */
export function forgivingItems(reader: Reader<Fields>, known: () => string[]): Reader<Fields> {
  const { schema } = reader;
  const declared = ITEM_KEYS.filter((key) => Object.hasOwn(schema.properties ?? {}, key));
  if (!declared.length) return reader;

  function spelled(item: unknown): unknown {
    const names = known();
    if (typeof item !== "string" || names.includes(item)) return item;
    const lower = item.toLowerCase();
    const endings = new Set(names.filter((name) => name.toLowerCase().endsWith(`:${lower}`)));
    const [only = item] = endings.size === 1 ? endings : [];
    return names.find((name) => name.toLowerCase() === lower) ?? only;
  }

  return {
    schema,
    read(input): ReturnType<Reader<Fields>["read"]> {
      if (!isFields(input)) return reader.read(input);
      const mayRename = ITEM_KEYS.some((key) => !Object.hasOwn(input, key));
      const entries = Object.entries(input).map(([key, value]) => {
        if (!ITEM_KEYS.includes(key)) return [key, value];
        return [mayRename && !declared.includes(key) ? declared[0] : key, spelled(value)];
      });
      return reader.read(Object.fromEntries(entries));
    },
  };
}
