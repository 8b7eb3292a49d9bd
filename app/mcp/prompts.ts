import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import type { Prompt } from "../../games/known_game.ts";
import { quote, TagalongError } from "../../lib/errors.ts";
import type { Connection } from "../host/connection/connection.ts";
import { extrasFor } from "./extras.ts";

const PLAY: Prompt = {
  name: "play",
  title: "Play beside me",
  description: "Start a companion in the running game.",
  text: () =>
    "Be my companion in the game that is running. First create your body with create_ai_player, " +
    "and look around with get_game_state. Next set a rule or two with set_contingency, such as " +
    "eating when hungry, so that you stay alive between your calls. Then follow me and listen " +
    'with wait_for {"event": "chat"}: answer with say, do what I ask, and listen again, also ' +
    "after a wait in which I said nothing. You cannot miss me during a long job: when I speak, " +
    "whatever call you are waiting on returns early with my words, while its work goes on. " +
    "Answer me, then wait for that work again, or stop it if I want something else.",
};

export function addPrompts(server: Server, connection: Connection): void {
  async function all(): Promise<Prompt[]> {
    const extras = await extrasFor(connection);
    return [PLAY, ...extras.flatMap(({ prompts = [] }) => prompts)];
  }
  server.setRequestHandler("prompts/list", async () => ({
    prompts: (await all()).map(({ text: _, ...prompt }) => prompt),
  }));
  server.setRequestHandler("prompts/get", async ({ params }) => {
    const text = fill(await all(), params.name, params.arguments);
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
}

function fill(prompts: Prompt[], name: string, args: Record<string, string> = {}): string {
  try {
    const prompt = prompts.find((it) => it.name === name);
    const names = prompts.map((it) => it.name).join(", ");
    if (!prompt) throw new Error(`No prompt is named ${quote(name)}. There are: ${names}.`);
    const missing = prompt.arguments?.find((it) => it.required && !args[it.name]);
    if (missing) throw new Error(`${name} needs ${missing.name}.`);
    return prompt.text(args);
  } catch (error) {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, TagalongError.from(error).message);
  }
}
