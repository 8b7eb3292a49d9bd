import { LLMock } from "@copilotkit/aimock";
import { until } from "./time.ts";

/** A call of the mind's `run_command`, for `reply`. */
export const run = (name, args) => ["run_command", { name, arguments: args }];

/** A scripted model behind aimock, which speaks OpenAI's, Anthropic's and Google's APIs. */
export async function startModel(options = {}) {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent", ...options });
  const script = [];
  /** What it was asked, whatever the API. */
  const requests = [];
  mock.on({ predicate: () => true }, async ({ messages, tools }) => {
    const textOf = (roles) =>
      messages.filter(({ role }) => roles.includes(role)).map(({ content }) => content).join();
    const request = {
      instructions: textOf(["system", "developer"]),
      prompt: textOf(["user"]),
      tools,
    };
    requests.push(request);
    const next = script.shift() ?? model.otherwise;
    return typeof next === "function" ? await next(request) : next;
  });
  await mock.start();
  let taken = 0;

  /** Text, then tool calls as `[name, input]`. An input that is text is sent as it is. */
  function answer(content, ...calls) {
    const toolCalls = calls.map(([name, input = {}]) => (
      { name, arguments: typeof input === "string" ? input : JSON.stringify(input) }
    ));
    // Without it, the mock's Gemini gives a reason that the real one has not.
    return {
      ...content && { content },
      ...calls.length ? { toolCalls, finishReason: "stop" } : { content },
    };
  }

  const model = {
    mock,
    requests,
    answer,
    port: mock.port,
    url: `${mock.url}/v1`,
    /** The answer once the script has run out. */
    otherwise: { content: "..." },
    /** Adds an answer to the script. */
    reply: (...parts) => script.push(answer(...parts)),
    /** Adds one of aimock's own responses, or a function that gives one. */
    respond: (...responses) => script.push(...responses),
    /** Adds an answer that is given when the returned function is called, with `reply`'s arguments. */
    replyLater() {
      const { promise, resolve } = Promise.withResolvers();
      script.push(() => promise);
      return (...parts) => resolve(answer(...parts));
    },
    next: () => until(() => requests.length > taken && requests[taken++], { what: "a request" }),
    [Symbol.asyncDispose]: () => mock.stop(),
  };
  return model;
}
