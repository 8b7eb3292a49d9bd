/** The page's connection to whichever process is the host. */
import { model, redraw } from "./model.ts";
import type { Answer, Pass, Question } from "./wire.ts";

export interface CallOptions {
  game?: string;
  signal?: AbortSignal;
}

const RETRY_MS = 500;
const OFFLINE: Answer<never> = {
  error: { code: "offline", message: "The page lost Tagalong, so that may not have been done." },
};

let socket: WebSocket;
let count = 0;
let version: string | undefined;
const waiting = new Map<number, (answer: Answer) => void>();

let ticket = new URLSearchParams(location.search).get("ticket");
history.replaceState(null, "", `/${location.hash}`);

/** Runs a command as the player. It never rejects. */
export function call<T>(
  name: string,
  args: object = {},
  { game, signal }: CallOptions = {},
): Promise<Answer<T>> {
  if (model.connection !== "open") return Promise.resolve(OFFLINE);
  const answer = ask<T>({ type: "call", name, args, game });
  const id = count;
  signal?.addEventListener("abort", () => ask({ type: "cancel", id }));
  return answer;
}

/** Connects, and again whenever the host changes. */
export function connect(onJoined: () => void): void {
  socket = new WebSocket(`ws://${location.host}/dashboard/socket`);
  socket.onopen = async () => {
    const joined = await join();
    if (socket.readyState !== WebSocket.OPEN) return;
    model.connection = joined ? "open" : "locked";
    if (joined) onJoined();
    else socket.close();
    redraw();
  };
  socket.onmessage = ({ data }) => {
    const [id, answer] = JSON.parse(data);
    waiting.get(id)?.(answer);
    waiting.delete(id);
  };
  socket.onclose = () => {
    waiting.forEach((resolve) => resolve(OFFLINE));
    waiting.clear();
    if (model.connection === "locked") return;
    model.connection = "lost";
    setTimeout(() => connect(onJoined), RETRY_MS);
    redraw();
  };
}

function ask<T>(question: Question): Promise<Answer<T>> {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve(OFFLINE);
  socket.send(JSON.stringify([++count, question]));
  return new Promise((resolve) => waiting.set(count, resolve as (answer: Answer) => void));
}

async function join(): Promise<boolean> {
  if (ticket) {
    const { value } = await ask<Pass>({ type: "redeem", ticket });
    // Not a cookie, which a browser would send to every other port of this machine too.
    if (value) sessionStorage.setItem("pass", JSON.stringify({ format: 1, ...value }));
    ticket = null;
  }
  const pass: Pass | null = JSON.parse(sessionStorage.getItem("pass") ?? "null");
  if (!pass || !await hostKnows(pass)) return false;
  const { value } = await ask<string>({ type: "join", name: pass.name, secret: pass.secret });
  if (value && (version ??= value) !== value) location.reload();
  return value !== undefined;
}

/** Another program may have taken the port, so the host shows that it has the secret first. */
async function hostKnows({ name, secret }: Pass): Promise<boolean> {
  const challenge = crypto.randomUUID();
  const { value } = await ask<string>({ type: "prove", name, challenge });
  const bytes = (text: string): BufferSource => new TextEncoder().encode(text);
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(secret), hmac, false, ["sign"]);
  const signed = await crypto.subtle.sign(hmac, key, bytes(`${location.port || 80} ${challenge}`));
  const hex = Array.from(new Uint8Array(signed), (byte) => byte.toString(16).padStart(2, "0"));
  return value === hex.join("");
}
