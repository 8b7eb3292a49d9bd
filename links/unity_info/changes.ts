import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields, readPath } from "../../lib/json.ts";
import type { Ask, Handler } from "./handler.ts";
import { mayBeStruct, withGapsMarked } from "./whole_values.ts";

/** The changes where the mod would otherwise refuse a fair request, or lose data in silence. */
export const CHANGES: Record<string, Handler> = {
  async set_text({ text, ...params }, { change }): Promise<Fields> {
    if (text === "") {
      const member = { member_name: "text", value: "", include_non_public: true };
      return await change("set_component_member", { ...member, ...params });
    }
    const result = await change("set_text", { ...params, text });
    if (result.after_text === text) return result;
    return { note: "The game altered the text; after_text is what it shows.", ...result };
  },

  async set_component_member(params, { ask, change }): Promise<Fields> {
    const { value, member_name } = params;
    if (isFields(value) && "instance_id" in value) {
      await ask("resolve_instance_id", { instance_id: value.instance_id });
    }
    const result = mayBeStruct(value) && !await isList(params, ask)
      ? await setStruct(params, change)
      : await change("set_component_member", params);
    const { before, after } = result.write_result as Fields;
    if (after === null && (isFields(value) || Number.isInteger(value))) {
      throw new TagalongError(
        "failed",
        `${quote(value)} is no object that ${quote(member_name)} can hold, so the mod set it to ` +
          `null. It was ${quote(before, 300)}.`,
      );
    }
    if (!lostAlpha(value, before, after)) return result;
    return { note: "The value had no a, so the mod made the colour opaque.", ...result };
  },
};

/** Only fields are looked at, since reading properties runs the game's own code. */
async function isList(params: Fields, ask: Ask): Promise<boolean> {
  const { component_instance_id, include_non_public, member_name, value } = params;
  if (!Array.isArray(value)) return false;
  const query = { component_instance_id, include_non_public, max_depth: 2 };
  const now = readPath(await ask("get_component_fields", query), ["fields", String(member_name)]);
  return now === null || Array.isArray(now);
}

async function setStruct(params: Fields, change: Ask): Promise<Fields> {
  try {
    return await change("set_component_member", { ...params, value: withGapsMarked(params.value) });
  } catch (error) {
    const { message } = TagalongError.from(error);
    if (!message.includes("member_write_failed")) throw error;
    throw new TagalongError(
      "bad_arguments",
      `Nothing was changed. If ${quote(params.member_name)} is a vector or colour, ` +
        `${quote(params.value)} lacks a part of it, which the mod would set to 0: read it with ` +
        `get_component_fields, then give every part. ${message}`,
    );
  }
}

function lostAlpha(value: unknown, before: unknown, after: unknown): boolean {
  return isFields(value) && !("a" in value) && readPath(before, ["a"]) !== readPath(after, ["a"]);
}
