import { quote } from "../../lib/errors.ts";
import { type Fields, nestsDeeperThan } from "../../lib/json.ts";
import { LIMITS } from "../../lib/limits.ts";
import { describeProblem } from "../../lib/validate.ts";
import { eachLine, type Envelope } from "../../links/long_poll/envelope.ts";
import { nextState } from "../../links/long_poll/native/reading.ts";
import { FROM_MOD, type FromMod } from "../../links/long_poll/native/wire.ts";

const MAX_FAULTS = 20;

/** What a mod has said, read as the bridge reads it, with whatever was wrong in that. */
export class Transcript {
  /** The latest hello, and whether it is of this epoch. */
  hello?: FromMod["hello"];
  greeted = false;
  /** Each state that the bridge would have held. */
  readonly states: Fields[] = [];
  /** By order id. A mod that has run an order twice has two. */
  readonly results: Map<string, FromMod["order_result"][]> = new Map();
  readonly progressed: Set<string> = new Set();
  readonly faults: Set<string> = new Set();
  #lines = new Map<number, string>();
  #lastSeq = 0;

  restart(): void {
    this.greeted = false;
    this.#lines.clear();
    this.#lastSeq = 0;
  }

  /** Takes one POST, and returns what was wrong with the lines that it skipped. */
  read(body: string): string[] {
    const skipped = eachLine(body, (envelope) => this.#take(envelope));
    for (const why of skipped.slice(0, MAX_FAULTS - this.faults.size)) {
      this.faults.add(why.replace(/^line \d+/, "A line was skipped").replace(/\p{Cc}/gu, " "));
    }
    return skipped;
  }

  #take({ type, seq, data }: Envelope): void {
    if (typeof seq !== "number" || seq < 1) throw new Error('"seq" must be a number from 1 up');
    if (nestsDeeperThan(data, LIMITS.nesting)) {
      throw new Error(`nested over ${LIMITS.nesting} deep`);
    }
    const line = JSON.stringify([type, data]);
    if (this.#lines.get(seq) === line) return;
    if (seq <= this.#lastSeq) throw new Error(`a new ${quote(type)} has a "seq" that did not rise`);
    this.#lines.set(this.#lastSeq = seq, line);
    if (!Object.hasOwn(FROM_MOD, type)) throw new Error(`unknown type ${quote(type)}`);
    const parsed = FROM_MOD[type as keyof FromMod].safeParse(data ?? {});
    if (parsed.error) {
      throw new Error(
        `${type}: ${parsed.error.issues.slice(0, 5).map(describeProblem).join("; ")}`,
      );
    }
    if (!this.greeted && type !== "hello") throw new Error(`${type} came before a valid hello`);
    this.#handlers[type as keyof FromMod]?.(parsed.data as never);
  }

  #handlers: { [Type in keyof FromMod]?: (data: FromMod[Type]) => void } = {
    hello: (hello) => {
      if (!this.greeted) this.states.push(nextState({}, { patch: hello.state }));
      this.hello = this.greeted ? { ...this.hello!, actions: hello.actions } : hello;
      this.greeted = true;
    },
    state_update: (update) => this.states.push(nextState(this.states.at(-1)!, update)),
    progress: ({ id, fraction }) => {
      this.progressed.add(id);
      if (fraction && (fraction < 0 || fraction > 1)) {
        throw new Error('progress: "fraction" must be from 0 to 1');
      }
    },
    order_result: (end) => this.results.set(end.id, [...this.results.get(end.id) ?? [], end]),
  };
}
