/** Why each rule is or is not firing. */
import type { Caller } from "../core/access/caller.ts";
import { seesGameWords } from "../core/access/fog.ts";
import type { Core } from "../core/core.ts";
import { quote } from "../lib/errors.ts";
import type { Fields } from "../lib/json.ts";
import { type Engine, MAX_RUNS } from "./engine/engine.ts";
import type { RuleRunner } from "./engine/runner.ts";
import { valuesSeen } from "./language/inspect.ts";
import type { Rules } from "./mod.ts";
import type { Review } from "./review.ts";
import type { Place, Rule } from "./rule.ts";

/** From what most needs a look to what least does. */
export const STATUSES = [
  "problem",
  "backing_off",
  "damped",
  "running",
  "waiting",
  "unknown",
  "counting",
  "cooling",
  "held",
  "paused",
  "stale",
  "no_game",
  "in_game",
  "spent",
  "idle",
  "unsuited",
  "off",
] as const;

export type Status = typeof STATUSES[number];

/** What one rule is doing in one game, or with none connected. */
export interface RuleStatus {
  rule: Rule;
  game?: string;
  status: Status;
  why: string;
  /** Worked out on demand, since a long list shows only some. */
  details(): {
    values?: Fields;
    fired?: number;
    seconds_ago?: number;
    last_error?: string;
    warnings?: string[];
  };
}

/** The rules that a caller may know of, by rank. Under fog of war, those are only its own. */
export function statusesFor(rules: Rules, caller: Caller): RuleStatus[] {
  const review = rules.review();
  const connected = rules.core.games.visibleTo(caller);
  const mayKnow = ({ source: { agent }, definition: { game } }: Rule): boolean =>
    (game === undefined || caller.seesGame(game)) &&
    (agent === caller.agent ||
      (seesGameWords(caller) && (agent === undefined || caller.may("moderate"))));
  return rules.all.filter(mayKnow).flatMap((rule) => {
    const engines = rules.enginesOf(rule).filter(({ game }) => caller.seesGame(game.name));
    return engines.length
      ? engines.map((engine) => inGame(rule, engine, review))
      : [withNoGame(rules, rule, review, connected)];
  });
}

type Verdict = [Status, string];

const OFF: Verdict = ["off", '"enabled" is false'];

function held({ holds }: Core): Verdict {
  const dormant = "Tagalong was started only to look; an AI or tagalong serve runs the rules";
  return ["held", holds.dormant ? dormant : "stop holds it until resume"];
}

function withNoGame({ core }: Rules, rule: Rule, review: Review, connected: Place[]): RuleStatus {
  const { game } = rule.definition;
  const problem = review.errorIn(rule)?.message;
  let verdict: Verdict = ["no_game", rule.whyNoGame(connected)];
  if (core.holds.onRules(rule.source.agent)) verdict = held(core);
  if (problem) verdict = ["problem", problem];
  const [status, why] = rule.enabled ? verdict : OFF;
  return { rule, game, status, why, details: () => warningsOn(rule, review) };
}

function warningsOn(rule: Rule, review: Review): { warnings?: string[] } {
  const warnings = review.warningsOn(rule);
  return warnings.length ? { warnings } : {};
}

function inGame(rule: Rule, engine: Engine, review: Review): RuleStatus {
  const runner = engine.runners.get(rule)!;
  const [status, why] = blocked(runner, engine) ?? busy(runner, engine) ?? watching(runner);
  const game = engine.game.name;
  function details(): ReturnType<RuleStatus["details"]> {
    const firing = engine.firings.recall(rule, engine.game);
    const expressions = rule.expressions.map(({ expression }) => expression);
    return {
      values: rule.definition.in_game ? undefined : valuesSeen(expressions, runner.scope),
      fired: firing?.count,
      seconds_ago: firing && Math.round((Date.now() - firing.time) / 1000),
      last_error: runner.lastError,
      ...warningsOn(rule, review),
    };
  }
  return { rule, game, status, why, details };
}

/** What keeps it from firing whatever its condition says. */
function blocked(
  { rule, problem, unsuited, trigger }: RuleRunner,
  engine: Engine,
): Verdict | undefined {
  const { name, status } = engine.game;
  if (!rule.enabled) return OFF;
  if (unsuited) return ["unsuited", `${name} has no use for it: ${problem}`];
  if (problem) return ["problem", problem];
  const obstacle = engine.obstacleTo(rule);
  if (obstacle === "held") return held(engine.core);
  if (obstacle === "paused") {
    return ["paused", `it is for the ${rule.body}, whom ${name} is not controlling`];
  }
  if (rule.definition.in_game) return ["in_game", "the mod runs it, and reports nothing"];
  if (obstacle) {
    return ["stale", status === "frozen" ? `${name} is frozen` : `${name} has sent no fresh state`];
  }
  if (trigger.spent && !trigger.running) return ["spent", "it has fired its once"];
}

function busy(runner: RuleRunner, engine: Engine): Verdict | undefined {
  const { trigger, trigger: { rest, failures } } = runner;
  const [order] = trigger.firedAt > -Infinity ? runner.orders : [];
  if (order?.status === "queued") return ["waiting", `${order.action.name} waits its turn`];
  if (order) return ["running", `${order.action.name} is under way (${order.id})`];
  if (trigger.running) return ["running", "its steps are under way"];
  if (trigger.restsUntil <= performance.now()) return undefined;
  const left = `it can fire again in ${secondsTo(trigger.restsUntil)} s`;
  if (rest === "cooling") return [rest, left];
  if (rest === "backing_off") {
    return [rest, `it failed ${failures > 1 ? `${failures} times in a row` : "once"}; ${left}`];
  }
  const { winner } = engine.fights.lostBy(trigger)!;
  const rival = runner.knowsOf(winner.rule) ? quote(winner.rule.name) : "another's rule";
  return [rest, `it and ${rival} keep undoing each other; ${left}`];
}

function watching({ rule, trigger, scope }: RuleRunner): Verdict {
  if (trigger.holds) {
    if (!trigger.canFill(scope)) return ["unknown", "a value in its parameters is unknown"];
    return ["waiting", `for a reading taken after its action, or for ${MAX_RUNS} rules above it`];
  }
  if (trigger.since !== undefined) {
    return [
      "counting",
      `the condition must hold ${
        secondsTo(performance.now() + rule.forMs - trigger.heldMs)
      } s more`,
    ];
  }
  if (trigger.untilPending) return ["unknown", 'a value in "until" is unknown'];
  const { events } = rule.condition;
  if (events.length) return ["idle", `it listens for ${[...new Set(events)].join(", ")}`];
  return rule.condition.evaluate(scope) === undefined
    ? ["unknown", "a value in the condition is absent, or of the wrong type"]
    : ["idle", "the condition is false"];
}

function secondsTo(time: number): number {
  return Math.max(0, Math.ceil((time - performance.now()) / 100) / 10);
}
