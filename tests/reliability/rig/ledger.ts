/** What each outcome claims of the game's side, as a pattern over that order's ledger lines. */
const CLAIMS = {
  done: /^began done$/,
  game_refused: /^began refused$/,
  failed: /^began refused$/,
  cancelled: /^(began cancelled)?$/,
  stopped: /^$/,
  no_game: /^$/,
  game_frozen: /^$/,
  unknown: /^(began( done| refused| cancelled)?)?$/,
};

/** What the game wrote down: for each tag, the things that happened to it, in order. */
export function readLedger(path) {
  const lines = Deno.readTextFileSync(path).trim().split("\n").map((line) => line.split(" "));
  const byTag = Map.groupBy(lines, ([tag]) => tag);
  return new Map([...byTag].map(([tag, lines]) => [tag, lines.map(([, what]) => what)]));
}

/** Whether the ledger bears out an outcome. Only a resumable order may start again, once cancelled. */
export function isTruthful(outcome, happened = [], { resumable = false } = {}) {
  const story = happened.join(" ");
  return CLAIMS[outcome]?.test(resumable ? story.replace(/^(began cancelled )+/, "") : story) ??
    false;
}
