// The floor: a bare SDK server with one long poll, and nothing that a bridge could do without.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const results = new Map();
const orders = [];
let poll;
let count = 0;

Deno.serve(
  { hostname: "127.0.0.1", port: Number(Deno.env.get("TAGALONG_PORT")), onListen() {} },
  async (request) => {
    if (request.method === "GET") {
      if (!orders.length) await new Promise((resolve) => poll = resolve);
      return new Response(orders.splice(0).join("\n"));
    }
    const { data } = JSON.parse(await request.text());
    results.get(data.id)?.(data.result);
    results.delete(data.id);
    return Response.json({ ok: true });
  },
);

serveStdio(() => {
  const server = new McpServer({ name: "floor", version: "1" });
  server.registerTool(
    "use_item",
    { inputSchema: z.object({ item: z.string() }) },
    async (parameters) => {
      const id = `o${++count}`;
      orders.push(
        JSON.stringify({ type: "order", seq: count, data: { id, action: "use_item", parameters } }),
      );
      poll?.();
      const result = await new Promise((resolve) => results.set(id, resolve));
      return { content: [{ type: "text", text: JSON.stringify(result) }] };
    },
  );
  return server;
});
