import type { Order } from "../orders/order.ts";

/** A read-only action whose result stands in state while a rule or a wait needs it. */
export interface Watch {
  action: string;
  parameters?: Record<string, unknown>;
  /** Seconds between readings; 1 by default. */
  every?: number;
}

/** What the core needs from the code that speaks one mod's wire protocol. */
export interface Link {
  /** The protocol's name, shown in `status`. */
  readonly kind: string;

  /**
   * Carries one order to the mod and resolves with its result when the mod reports its end.
   *
   * `order.signal` asks for a cancel. Reject with its reason only if the order was never delivered
   * or the mod confirmed the cancel; where a mod cannot cancel, let the order run on. Reject with
   * `unknownOutcome` if it may have run, and with `refusal` if the game said no. Every order must
   * settle when the game goes away. A result's `image: {mime_type, data}` reaches clients as one.
   */
  send(order: Order): Promise<unknown>;

  /** Clears a fault in the mod too, for mods that track attention themselves. */
  acknowledge?(id: string): Promise<void>;

  /** A rule runner inside the mod, for state that never reaches the bridge. */
  readonly inGameRules?: InGameRules;
}

export interface InGameRule {
  condition: string;
  action: string;
  parameters: Record<string, unknown>;
}

export interface InGameRules {
  /** State names that only the mod's runner can see. */
  readonly names: readonly string[];
  /** Throws a `bad_arguments` error if the runner would ignore or misread the rule. */
  check(rule: InGameRule): void;
  /** Replaces the runner's whole list. The link clears it by itself when the bridge shuts down. */
  replace(rules: InGameRule[]): void;
}
