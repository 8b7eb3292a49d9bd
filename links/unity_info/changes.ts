import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import type { Handler } from "./link.ts";

const PARTS = new Set("xyzwrgba");
const WHOLE = new Set(["xy", "xyz", "wxyz", "bgr", "abgr"]);

/** The changes where the mod would otherwise refuse a fair request, or lose data in silence. */
export const CHANGES: Record<string, Handler> = {
  async set_text({ text, ...params }, { change }): Promise<Fields> {
    if (text === "") {
      const member = { member_name: "text", value: "", include_non_public: true };
      return await change("set_component_member", { ...member, ...params });
    }
    // One of the mod's two JSON readers reformats text that looks like a date.
    const result = await change("set_text", { ...params, text });
    if (result.after_text === text) return result;
    return { note: "The game altered the text; after_text is what it shows.", ...result };
  },

  async set_component_member(params, { ask, change }): Promise<Fields> {
    const { value, member_name } = params;
    if (isFields(value)) checkWhole(isFields(value.euler) ? value.euler : value);
    if (isFields(value) && "instance_id" in value) {
      await ask("resolve_instance_id", { instance_id: value.instance_id });
    }
    const result = await change("set_component_member", params);
    const { before, after } = result.write_result as Fields;
    if (after === null && (isFields(value) || Number.isInteger(value))) {
      throw new TagalongError(
        "failed",
        `${quote(value)} is no object that ${quote(member_name)} can hold, so the mod set it to ` +
          `null. It was ${quote(before, 300)}.`,
      );
    }
    const reset = resetParts(value, before, after);
    if (!reset.length) return result;
    return { note: `The value had no ${reset.join(" or ")}, so the mod reset that.`, ...result };
  },
};

function checkWhole(value: Fields): void {
  const parts = Object.keys(value).sort();
  if (!parts.length || !parts.every((it) => PARTS.has(it)) || WHOLE.has(parts.join(""))) return;
  throw new TagalongError(
    "bad_arguments",
    `${quote(value)} is only part of a vector or colour, and the mod would set the rest to 0. ` +
      "Read it with get_component_fields, then give every part.",
  );
}

/** Whether `{x, y}` is whole shows only once the mod has named the member's type. */
function resetParts(value: unknown, before: unknown, after: unknown): string[] {
  if (!isFields(value) || "euler" in value || !isFields(before) || !isFields(after)) return [];
  return [...PARTS].filter((part) => !(part in value) && before[part] !== after[part]);
}
