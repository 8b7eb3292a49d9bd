import { refusal, unknownOutcome } from "../../lib/errors.ts";
import { until } from "./time.ts";

const number = { type: "number" };
const text = { type: "string" };
const takes = (properties = {}) => ({ type: "object", properties });

export const ACTIONS = [
  { name: "move_to", schema: takes({ x: number, y: number }), resumable: true },
  { name: "follow", schema: takes({ distance: number }), standing: true },
  { name: "use_item", schema: takes({ item: text }) },
  { name: "wait", schema: takes({ seconds: number }) },
  { name: "say", schema: takes({ message: text }), concurrent: true },
  { name: "look", schema: takes(), readOnly: true },
  { name: "screenshot", schema: takes(), readOnly: true },
  { name: "console", schema: takes({ command: text }), dangerous: true },
].map((action) => ({ description: `Does ${action.name}.`, ...action }));

/** A game with no wire, whose orders end only when the test says so. */
export function addPuppet(
  core,
  { state = { health: 100, max_health: 100, body: "companion" }, cancels = true, ...description } =
    {},
) {
  const sent = [];
  let taken = 0;
  const game = core.games.add({
    name: "puppet",
    actions: ACTIONS,
    stateNames: Object.keys(state),
    link: {
      kind: "puppet",
      send: (order) =>
        new Promise((resolve, reject) => {
          const { name } = order.action;
          if (cancels) order.signal.addEventListener("abort", () => reject(order.signal.reason));
          sent.push({
            order,
            name,
            parameters: order.parameters,
            finish: resolve,
            refuse: (reason) => reject(refusal(name, reason)),
            lose: () => reject(unknownOutcome(name, "the reply was lost")),
          });
        }),
    },
    ...description,
  });
  game.setState(state);
  return {
    game,
    sent,
    names: () => sent.map(({ name }) => name),
    /** The next order that reaches the game. */
    next: () => until(() => sent.length > taken && sent[taken++], { what: "an order" }),
    set: (patch) => game.setState({ ...game.state, ...patch }),
  };
}
