import { within } from "../../../lib/async.ts";
import { quote, TagalongError } from "../../../lib/errors.ts";
import type { Place } from "../../home/place.ts";
import type { Claim } from "../../home/agents.ts";
import { proof, readToken } from "../../home/tokens.ts";
import { VERSION } from "../../version.ts";
import type { Greeting } from "./messages.ts";
import { RemoteConnection } from "./remote.ts";

const GREETING_MS = 3000;

/** Joins the host on the port. Undefined if whatever is there does not answer as a Tagalong. */
export async function attach(place: Place, claim: Claim): Promise<RemoteConnection | undefined> {
  const challenge = crypto.randomUUID();
  const socket = new WebSocket(`ws://127.0.0.1:${place.port}/attach?challenge=${challenge}`);
  try {
    const greeting = await within(GREETING_MS, firstMessage(socket));
    if (greeting?.name !== "tagalong") return void socket.close();
    const token = verify(greeting, challenge, place);
    const connection = new RemoteConnection(socket);
    await connection.join(token, claim);
    return connection;
  } catch (error) {
    socket.close();
    if (TagalongError.from(error).code !== "unknown_outcome") throw error;
  }
}

function firstMessage(socket: WebSocket): Promise<Greeting | undefined> {
  return new Promise<string>((resolve, reject) => {
    socket.onmessage = ({ data }) => resolve(data);
    socket.onclose = socket.onerror = reject;
  }).then(JSON.parse).catch(() => undefined);
}

/** The token, once the host has shown that it has it already. */
function verify(greeting: Greeting, challenge: string, { home, port }: Place): string {
  const refuse = (cause: string): TagalongError =>
    new TagalongError("port_in_use", `The Tagalong on port ${port} ${cause}`);
  if (greeting.version !== VERSION) {
    throw refuse(
      `is version ${quote(greeting.version)} and this is ${VERSION}. ` +
        "Close it and the AI clients that started it, then try again.",
    );
  }
  const token = readToken(home);
  if (token && greeting.proof === proof(token, challenge, port)) return token;
  throw refuse(
    greeting.home === home
      ? "cannot prove that it has the token in state/token. Close it, then try again."
      : `uses the home folder ${quote(greeting.home, 300)}, not ${quote(home, 300)}. ` +
        "Give both the same TAGALONG_HOME, or different ports with TAGALONG_PORT.",
  );
}
