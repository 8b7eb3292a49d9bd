/** Turns what a native mod says of itself into the core's terms. */
import { clip } from "../../../lib/errors.ts";
import { type Fields, isFields, splitPath } from "../../../lib/json.ts";
import { LIST_NAMES } from "../../../core/companion.ts";
import type { GameDescription } from "../../../core/games/game.ts";
import type { Action } from "../../../core/games/action.ts";
import { mergePatch, removePaths } from "../../../core/games/state.ts";
import type { FromMod } from "./wire.ts";

const MAX_PROBLEMS = 50;

export function toActions({ actions }: FromMod["hello"]): Action[] {
  return (actions ?? []).map((action) => ({
    name: action.name,
    description: action.description ?? "",
    schema: { type: "object", properties: {}, ...withoutNulls(action.schema ?? {}) },
    readOnly: action.read_only === true,
    concurrent: action.concurrent === true,
    resumable: action.resumable === true,
    standing: action.standing === true,
    dangerous: action.dangerous === true,
  }));
}

export function toDeclarations(
  { items, events, problems }: FromMod["hello"],
): Pick<GameDescription, "items" | "events" | "problems"> {
  return {
    items: items ?? undefined,
    events: events ?? undefined,
    problems: (problems ?? []).slice(0, MAX_PROBLEMS).map((it) => clip(it, 300)),
  };
}

export function nextState(state: Fields, { patch, remove }: FromMod["state_update"]): Fields {
  const kept = removePaths(state, (remove ?? []).map(splitPath));
  const next = mergePatch(kept, patch ?? {});
  for (const name of LIST_NAMES) if (next[name] === null) next[name] = [];
  return next;
}

/** From Luanti, null is an empty table: no keyword at all, or a parameter that takes anything. */
function withoutNulls(node: Fields, areParameters = false): Fields {
  const entries = Object.entries(node).filter(([, value]) => areParameters || value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [
    key,
    isFields(value) ? withoutNulls(value, !areParameters && key === "properties") : value ?? {},
  ]));
}
