import end_turn from "./end_turn.ts";
import lease_game from "./lease_game.ts";
import recv_messages from "./recv_messages.ts";
import send_message from "./send_message.ts";
import whoami from "./whoami.ts";

export default { whoami, end_turn, send_message, recv_messages, lease_game };
