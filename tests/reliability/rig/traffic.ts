import assert from "node:assert/strict";
import { delay } from "../../../lib/async.ts";

/** Each way to give an order, with its share of them all. */
const MIX = { work: 500, walk: 200, shout: 120, peek: 120, relay: 50, guard: 9, script: 1 };
const DECK = Object.entries(MIX).flatMap(([name, share]) => Array(share).fill(name));

/** Gives one order after another, from an MCP client's seat or as the player. */
export async function giveOrders(trial, seat, random) {
  while (!trial.over) {
    const action = DECK[Math.floor(random() * DECK.length)];
    const tag = trial.tag(action);
    const cancels = random() < 0.03;
    const signal = cancels ? AbortSignal.timeout(Math.floor(random() * 10)) : undefined;
    const lasts = cancels || action === "guard" || random() < 0.03;
    const args = { tag, ms: lasts ? 1 + random() * 20 : 0 };
    if (action === "work") args.refuse = random() < 0.05;

    const { stop } = trial;
    const text = await place(trial.arena, seat, toCall(action, args), signal);
    const isAgentsChange = seat !== "player" && action !== "peek" && text !== undefined;
    if (isAgentsChange && stop === trial.stop) stop?.push(tag);
    const outcome = text === undefined ? undefined : outcomeOf(action, tag, text);
    Object.assign(trial.orders.get(tag), { outcome, ...outcome !== "done" && { text } });
    if (outcome === "done") trial.done++;
    // The player outranks everyone, and would otherwise leave the others no turn.
    if (seat === "player" || !["done", "game_refused"].includes(outcome)) await delay(50);
  }
}

export function toCall(action, args) {
  const call = action === "script"
    ? { name: "run_script", arguments: { code: `await game.order("work", args);`, args } }
    : { name: action, arguments: args };
  return ["run_command", { ...call, game: "ledger" }];
}

/** The reply's text. An MCP client that has cancelled, or has lost its process, gets none. */
async function place(arena, seat, [name, args], signal) {
  if (seat === "player") return (await arena.call(name, args, { signal })).text;
  const reply = await arena.seats[seat]?.call(name, args, { signal }).catch((error) => {
    if (!signal?.aborted && !/Connection closed|Not connected/.test(error.message)) throw error;
  });
  return reply?.content[0].text;
}

function outcomeOf(action, tag, text) {
  assert.doesNotMatch(text, /is still running/);
  const [, code] = text.match(/^\[(\w+)\]/) ?? [];
  // A failure of the code around an order says nothing of the order; the journal does.
  if (action === "relay" || action === "script") return code ? undefined : "done";
  if (code) return code === "unknown_outcome" ? "unknown" : code;
  if (text.includes("is a standing order")) return undefined;
  return text.split("\n")[0] === tag ? "done" : "another's result";
}

/** Collects the journal of each host in turn. What a killed host had not yet shown is lost. */
export async function readJournal(trial) {
  const seen = new Set();
  for (let after = 0; !trial.over;) {
    const { entries, cursor, more } = await trial.arena.ask("get_journal", { after, limit: 1000 });
    after = cursor;
    for (const { id, seq, time, action, parameters, status, error } of entries) {
      if (seen.has(`${id} ${seq} ${time}`)) continue;
      seen.add(`${id} ${seq} ${time}`);
      const entry = { tag: JSON.parse(parameters).tag, action, status, error };
      trial.journal.set(id, [...trial.journal.get(id) ?? [], entry]);
    }
    if (!more) await delay(50);
  }
}
