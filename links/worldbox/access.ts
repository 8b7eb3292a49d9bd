import type { Caller } from "../../core/access/caller.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import { type Fields, isFields } from "../../lib/json.ts";
import { findInstallation, type Installation } from "./discovery.ts";
import { type Address, type Envelope, exchange, wasRefused } from "./http.ts";
import type { Settings } from "./settings.ts";

/** The mod waits 2 s for a free slot before it says BUSY. */
const ANSWER_MS = 5000;
/** Who every client is while config.jsonc names no agents. */
const ONLY_AGENT = "ai";

/** The way into one running game. To the mod, a token is an identity with a role. */
export class Access {
  readonly folder?: string;
  readonly address: Address;
  /** The player's. It also serves the health checks and the watches. */
  #token = "";
  #hasAgents = false;
  #agentTokens = new Map<string, string>();

  private constructor({ folder, address }: Installation, private signal?: AbortSignal) {
    this.folder = folder;
    this.address = address;
  }

  static async open(settings: Settings, signal?: AbortSignal): Promise<Access> {
    const installation = await findInstallation(settings);
    const { givenToken, configToken, agents, faults } = installation;
    const access = new Access(installation, signal);
    // An agents file that the mod accepted ends the token of its config.
    const god = agents.find(({ role }) => role.toLowerCase() === "god") ?? agents[0];
    const found = [configToken, god?.token, Object.values(settings.tokens ?? {})[0]];
    const health = await access.#findToken(givenToken ? [givenToken] : found);
    if (!health) {
      const advice = [...faults, "The mod reads its files only as the game starts."].join(" ");
      throw new TagalongError("forbidden", `WorldBox refused the token. ${advice}`);
    }
    access.#hasAgents = health.multi_agent === true;
    access.#agentTokens = new Map([
      ...givenToken ? [[ONLY_AGENT, givenToken] as const] : [],
      ...access.#hasAgents ? agents.map(({ id, token }) => [id, token] as const) : [],
      ...Object.entries(settings.tokens ?? {}),
    ]);
    return access;
  }

  /** Where the mod has agents, one without a token of its own must not act with the player's. */
  tokenOf({ agent }: Caller): string {
    const own = agent === undefined ? undefined : this.#agentTokens.get(agent);
    if (own) return own;
    if (agent === undefined || !this.#hasAgents) return this.#token;
    throw new TagalongError(
      "forbidden",
      `WorldBox has no agent named ${quote(agent)}. The player can give the game's entry in ` +
        `config.jsonc "tokens": {${quote(agent)}: "a token from WorldBoxBridge.agents.json"}.`,
    );
  }

  /** For the two endpoints that need no frame of the game. */
  async get(path: "/health" | "/capabilities"): Promise<Envelope> {
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), ANSWER_MS);
    const signal = AbortSignal.any([late.signal, ...this.signal ? [this.signal] : []]);
    try {
      const reply = await exchange(this.address, { path, token: this.#token, signal });
      return isFields(reply.result) ? reply.result : reply;
    } catch (error) {
      const where = `${this.address.host}:${this.address.port}`;
      if (wasRefused(error)) {
        throw new TagalongError(
          "no_game",
          `Nothing listens on ${where}. Start WorldBox with its mod.`,
        );
      }
      const cause = late.signal.aborted ? "it does not answer" : (error as Error).message;
      throw new TagalongError("failed", `Cannot reach WorldBox on ${where}: ${cause}.`);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Keeps the first that the mod takes, and returns the health that it answered with. */
  async #findToken(candidates: (string | undefined)[]): Promise<Fields | undefined> {
    for (const token of candidates) {
      if (!token) continue;
      this.#token = token;
      const health = await this.get("/health");
      if (!health.error) return health;
      if (health.error.code !== "UNAUTHORIZED") throw turnedAway(health);
    }
  }
}

export function turnedAway({ error }: Envelope): TagalongError {
  return new TagalongError(
    "no_game",
    `WorldBox says ${quote(`[${error?.code}] ${error?.message}`, 300)}.`,
  );
}
