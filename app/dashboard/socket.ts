import { z } from "zod";
import { onAbort } from "../../lib/async.ts";
import { LIMITS } from "../../lib/limits.ts";
import type { Connection } from "../host/connection/connection.ts";
import type { Host } from "../host/host.ts";
import { refuse } from "../host/http/guard.ts";
import { proof, sameToken } from "../home/tokens.ts";
import { VERSION } from "../version.ts";
import type { Answer, Question } from "./page/wire.ts";
import type { Passes } from "./passes.ts";

const text = z.string().max(200);

const MESSAGE: z.ZodType<[id: number, question: Question]> = z.tuple([
  z.number(),
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("redeem"), ticket: text }),
    z.object({ type: z.literal("prove"), name: text, challenge: text }),
    z.object({ type: z.literal("join"), name: text, secret: text }),
    z.object({ type: z.literal("call"), name: text, args: z.unknown(), game: text.optional() }),
    z.object({ type: z.literal("cancel"), id: z.number() }),
  ]),
]);

const FORBIDDEN: Answer = {
  error: { code: "forbidden", message: "Open Tagalong again to get a new dashboard." },
};

/** The host's end of one page's connection. Once joined, the page calls commands as the player. */
export function serveSocket(host: Host, passes: Passes, request: Request): Response {
  if (request.headers.get("upgrade") !== "websocket") return refuse(426, "Use a WebSocket.");
  const { socket, response } = Deno.upgradeWebSocket(request);
  let player: Connection | undefined;
  const running = new Map<number, AbortController>();

  async function answer(id: number, question: Question): Promise<Answer> {
    switch (question.type) {
      case "redeem": {
        const pass = passes.redeem(question.ticket);
        return pass ? { value: pass } : FORBIDDEN;
      }
      case "prove":
        return { value: proof(passes.secretOf(question.name), question.challenge, host.port) };
      case "join":
        if (!sameToken(question.secret, passes.secretOf(question.name))) return FORBIDDEN;
        player ??= host.connect({ player: true });
        return { value: VERSION };
      case "call": {
        if (!player) return FORBIDDEN;
        const { name, args, game } = question;
        const { signal } = running.set(id, new AbortController()).get(id)!;
        const { value, error } = await player.call(name, args, { whole: true, game, signal });
        running.delete(id);
        // The player pressed a button, and has never heard of the command behind it.
        const message = error?.message.replace(`Bad arguments for ${name}: `, "");
        return { value, error: error && { code: error.code, message: message! } };
      }
      case "cancel":
        running.get(question.id)?.abort();
        return {};
    }
  }

  socket.onmessage = async ({ data }) => {
    if (data.length > LIMITS.bodyBytes) return socket.close(1009, "The message is too long.");
    try {
      const [id, question] = MESSAGE.parse(JSON.parse(data));
      const reply = JSON.stringify([id, await answer(id, question)]);
      if (socket.readyState === WebSocket.OPEN) socket.send(reply);
    } catch {
      socket.close(1008, "That is no message of the dashboard's.");
    }
  };
  const detach = onAbort(host.closing, () => socket.close());
  socket.onclose = () => {
    detach();
    player?.close();
  };
  return response;
}
