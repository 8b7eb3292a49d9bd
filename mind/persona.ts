import { join } from "node:path";
import { TagalongError } from "../lib/errors.ts";
import { readIfPresent, writeAtomically } from "../lib/files.ts";
import { decodeText } from "../lib/text.ts";
import { PERSONA_NAME } from "./settings.ts";

export const DEFAULT_PERSONA = "You are a warm, game and slightly dry-witted friend, who would " +
  "rather get going than ask for details, and who owns up when something goes wrong.";

/** It is sent with every call, and takes its room from the conversation. */
const MAX_PERSONA = 1500;

/** The companion's character: `persona.md` in the home folder. */
export class Persona {
  text = DEFAULT_PERSONA;
  problem?: string;

  constructor(private home: string) {
    this.reload();
  }

  get shown(): { text: string; isDefault: boolean; max_length: number } {
    return { text: this.text, isDefault: this.text === DEFAULT_PERSONA, max_length: MAX_PERSONA };
  }

  /** A file that cannot be used leaves the earlier text in force. */
  reload(): void {
    try {
      this.text = checked(decodeText(readIfPresent(this.#path), "persona.md")) || DEFAULT_PERSONA;
      this.problem = undefined;
    } catch (error) {
      this.problem = TagalongError.from(error).message;
    }
  }

  /** An empty text brings back the default. */
  save(text: string): void {
    writeAtomically(this.#path, `${checked(text)}\n`);
    this.reload();
  }

  get #path(): string {
    const names = [...Deno.readDirSync(this.home)].map(({ name }) => name).sort();
    return join(this.home, names.find((name) => PERSONA_NAME.test(name)) ?? "persona.md");
  }
}

function checked(typed: string): string {
  const text = typed.replace(/\r\n?/g, "\n").trim();
  if (text.length <= MAX_PERSONA) return text;
  const advice = `Shorten it to ${MAX_PERSONA}: it is sent with every call to the model.`;
  throw new TagalongError("limit", `persona.md has ${text.length} characters. ${advice}`);
}
