import { quote, TagalongError } from "../../lib/errors.ts";
import type { Fields } from "../../lib/json.ts";
import type { Handler, HandlerContext } from "./handler.ts";
import { PLAYTESTS } from "./playtests.ts";

/** The actions that take more than passing their parameters on, by name. */
export const HANDLERS: Record<string, Handler> = {
  ...PLAYTESTS,
  connection_status: (_, { session }) => session.status,
  editor_screenshot: picture,
  runtime_screenshot: picture,

  async screenshot(params, context): Promise<Fields> {
    const side = await context.session.reach("runtime") ? "runtime" : "editor";
    const instead = { side, method: `${side}.screenshot` } as const;
    return picture(params, { ...context, run: (params) => context.run(params, instead) });
  },

  editor_get_console: ({ level_filter, ...params }, { run }) =>
    run(level_filter ? { ...params, level_filter: [level_filter].flat() } : params),

  /** The toolkit's summary shows only the last event, which would hide a click that missed. */
  async input_simulate({ events, summary = true }, { run }): Promise<Fields> {
    const { results, ...result } = await run({ events: [events].flat(), summary: false });
    const sent = results as Fields[];
    if (sent.some(({ dispatched }) => dispatched === false)) {
      throw partlyFailed("input_simulate", sent);
    }
    return summary ? { ...result, last_event: sent.at(-1) } : { ...result, results };
  },

  /** By name, so that a rule can say `player.variables.health`. */
  async runtime_get_script_vars(params, { run }): Promise<Fields> {
    const result = await run(params);
    const variables = (result.variables as Fields[]).map(({ name, value }) => [name, value]);
    return { ...result, variables: Object.fromEntries(variables) };
  },

  async extensions_refresh(params, { run, session }): Promise<Fields> {
    return { actions: session.setExtensions((await run(params)).commands) };
  },
};

/** A batch, or a list of tiles, reports success even when some of its entries failed. */
export function checkEntries(name: string, result: Fields): Fields {
  const { failed, results, errors, tiles_modified } = result;
  if (failed) throw partlyFailed(name, results as Fields[]);
  if (!Array.isArray(errors) || !errors.length) return result;
  const problem = `${name} changed ${quote(tiles_modified)} tiles, but failed on some`;
  throw new TagalongError("game_refused", `${problem}: ${quote(errors, 1500)}`);
}

function partlyFailed(name: string, entries: Fields[]): TagalongError {
  const failed = entries.flatMap(({ error }, index) => error ? { index, error } : []);
  const rest = failed.length < entries.length ? "; the others took effect" : "";
  return new TagalongError(
    "game_refused",
    `${failed.length} of ${entries.length} entries of ${name} failed${rest}: ${
      quote(failed, 1500)
    }`,
  );
}

const LESS_DETAIL: Record<string, string> = { full: "mid", mid: "low" };

/** The toolkit sends nothing over about 1 MB, so a picture that is too large is taken smaller. */
async function picture(params: Fields, context: HandlerContext): Promise<Fields> {
  try {
    const { image_base64: data, width, height, path, warning } = await context.run(params);
    const image = typeof data === "string" ? { mime_type: "image/png", data } : undefined;
    return { width, height, path, warning, image };
  } catch (error) {
    const image_detail = LESS_DETAIL[String(params.image_detail ?? "full")];
    if (!image_detail || !String(error).includes("RESPONSE_TOO_LARGE")) throw error;
    return picture({ ...params, image_detail }, context);
  }
}
