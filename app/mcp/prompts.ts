import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";

const PLAY = {
  name: "play",
  title: "Play beside me",
  description: "Start a companion in the running game.",
};

const TEXT = "Be my companion in the game that is running. Create your body with " +
  "create_ai_player, look around with get_game_state, and keep yourself alive with a rule or two " +
  'in set_contingency. Then follow me, and listen with wait_for {"event": "chat"}: answer with ' +
  "say, do what I ask, and listen again.";

export function addPrompts(server: Server): void {
  server.setRequestHandler("prompts/list", () => ({ prompts: [PLAY] }));
  server.setRequestHandler("prompts/get", ({ params: { name } }) => {
    if (name !== PLAY.name) {
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `The only prompt is "${PLAY.name}".`,
      );
    }
    return { messages: [{ role: "user", content: { type: "text", text: TEXT } }] };
  });
}
