import type { Surroundings } from "./companion.ts";
import type { Mind } from "./mind.ts";
import { Keys } from "./models/keys.ts";
import { Persona } from "./persona.ts";
import { PROVIDERS, type Settings } from "./settings.ts";
import { Spending } from "./spending.ts";
import type { MindStatus, Provider, ProviderChoice, Server } from "./wire.ts";

export interface MindOptions extends Omit<Surroundings, "persona" | "spending"> {
  home: string;
  /** As the config has them now. */
  settings(): Settings | undefined;
}

/** Turns the one mind on and off as the config says, and holds what outlasts it. */
export class MindSwitch {
  readonly keys: Keys;
  readonly spending: Spending;
  readonly persona: Persona;
  mind?: Mind;
  /** Settles when the last sign-in ends. */
  signedIn?: Promise<void>;
  #signingIn = new AbortController();
  #options: MindOptions;
  #closed = false;

  constructor(options: MindOptions) {
    this.#options = options;
    this.keys = new Keys(options.core.store);
    this.spending = new Spending(options.core.store);
    this.persona = new Persona(options.home);
  }

  get problems(): string[] {
    const own = [this.keys.problem, this.spending.file.problem, this.persona.problem];
    return [...this.mind?.problems ?? [], ...own.filter((it) => it !== undefined)];
  }

  get status(): MindStatus {
    return {
      settings: this.#options.settings(),
      ...this.mind?.status ?? { activity: "off" },
      problem: this.problems[0] ?? this.mind?.model.limit,
      today: this.spending.today,
      calls_this_hour: this.spending.lastHour.length,
    };
  }

  get providers(): ProviderChoice[] {
    return Object.entries(PROVIDERS).map(([name, { title, url, keyPage }]) => {
      const provider = name as Provider;
      const hasKey = url !== undefined && this.keys.get({ provider }) !== undefined;
      const sent = "Your chat, the game's state and what the companion remembers are sent to";
      const onward = provider === "openrouter" ? " and the model's provider" : "";
      const notice = url
        ? `${sent} ${title}${onward}, and you pay for each call.`
        : `${sent} this server.`;
      return { provider, title, hasKey, keyPage, notice };
    });
  }

  /** Begins a sign-in in place of any earlier one, and gives the page to open. */
  async signIn(server: Server): Promise<string> {
    const { signIn } = await import("./models/sign_in.ts");
    this.#signingIn.abort();
    this.#signingIn = new AbortController();
    const { url, finished } = signIn(server, this.keys, this.#signingIn.signal);
    this.signedIn = finished;
    return url;
  }

  /** Follows the config. A mind that starts hears the events after `cursor`, and what waits. */
  async update(cursor: number): Promise<void> {
    const { core, settings } = this.#options;
    const wanted = (): Settings | undefined =>
      this.#closed || core.holds.dormant || settings()?.enabled === false ? undefined : settings();
    const classes = wanted() &&
      await Promise.all([import("./mind.ts"), import("./models/model.ts"), import("./waiting.ts")]);
    const now = wanted();
    if (!now) {
      this.mind?.close();
      this.mind = undefined;
    } else if (classes && JSON.stringify(now) !== JSON.stringify(this.mind?.model.settings)) {
      const [{ Mind }, { Model }, { waitingMessages }] = classes;
      const model = new Model(now, this.keys, this.spending);
      const { persona, spending } = this;
      const waiting = this.mind ? [] : waitingMessages(this.#options, cursor);
      this.mind ??= new Mind({ ...this.#options, persona, spending }, model, cursor);
      for (const message of waiting) this.mind.companionIn(undefined).hear(message);
      Object.assign(this.mind, { model, failure: undefined });
      await model.connect();
    }
  }

  /** One call that shows whether a model can play. The player asks for it, so no limit applies. */
  async test(settings: Settings, signal: AbortSignal): Promise<{ seconds: number }> {
    const [{ Model }, { tryOut }] = await Promise.all([
      import("./models/model.ts"),
      import("./models/try_out.ts"),
    ]);
    const unlimited = { ...settings, calls_per_hour: Infinity, dollars_per_day: Infinity };
    const result = await tryOut(new Model(unlimited, this.keys, this.spending), signal);
    // The cause, such as a wrong key, may be gone with no change to the config.
    if (this.mind) this.mind.failure = undefined;
    return result;
  }

  close(): void {
    this.#closed = true;
    this.#signingIn.abort();
    this.mind?.close();
    this.mind = undefined;
    this.spending.close();
  }
}
