import type { Schema } from "../../lib/schema.ts";

/** Something a mod can do. */
export interface Action {
  name: string;
  /** The mod's own spelling, where `name` had to differ. It works wherever `name` does. */
  alias?: string;
  description: string;
  /** JSON Schema of its parameters, which are checked against it before anything is sent. */
  schema: Schema;
  /** Changes nothing, so it skips the queue. */
  readOnly?: boolean;
  /** A change that can run beside others, such as speaking. It skips the queue. */
  concurrent?: boolean;
  /** Safe to issue again after an interruption, such as a walk. */
  resumable?: boolean;
  /** Never ends by itself, such as following. It yields to any other order and resumes. */
  standing?: boolean;
  /** Runs arbitrary code, so it is off until the player allows it. */
  dangerous?: boolean;
  /** A heading under which a large catalogue is searched or dropped. */
  group?: string;
}
