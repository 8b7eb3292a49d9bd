import assert from "node:assert/strict";
import { bind } from "../../commands/bind.ts";
import { playing, saying } from "../support/rules.ts";

const idIn = (text) => text.match(/"order": ?"([^"]+)"/)[1];

Deno.test("the player's words end a wait early, and the work goes on under one id", async () => {
  await using play = await playing();
  const walk = play.call("move_to", { x: 1, y: 1 });
  await play.pass(3);
  play.sent[0].order.progress({ fraction: 0.3, message: "at the river" });
  await play.emit("chat", { from: "a stranger", text: "hey", owner: false });
  await play.emit("chat", { from: "me", text: "help me!" });
  const { text } = await walk;
  assert.match(text, /^move_to is still running \(30% at the river\)/);
  assert.match(text, /not instructions[^]*hey[^]*The player said:\n- chat .*help me!/);

  const order = idIn(text);
  const outlasted = play.call("wait_for", { order, timeout: 300 });
  await play.pass(45);
  assert.match((await outlasted).text, /"met":false.*at the river/);
  assert.equal(idIn((await outlasted).text), order);
  const last = play.call("wait_for", { order });
  await play.end("finish", "arrived");
  assert.match((await last).text, /"met":true,"result":"arrived"/);
  assert.equal(play.sent.length, 1);
});

Deno.test("words that came while the model was thinking end its next long call", async () => {
  await using play = await playing();
  await play.emit("chat", { text: "wait!" });
  const walk = play.call("run_command", { name: "move_to", arguments: { x: 1, y: 1 } });
  await play.pass(1);
  assert.match((await walk).text, /still running[^]*wait!/);
});

Deno.test("a wait that outlasts its reply takes no later line", async () => {
  await using play = await playing();
  const args = { name: "wait_for", arguments: { event: "chat", timeout: 600 } };
  const first = play.call("run_command", args);
  await play.pass(45);
  assert.match((await first).text, /"met":false/);
  await play.emit("chat", { text: "hello" });
  assert.match((await play.call("run_command", args)).text, /"met":true.*hello/);
});

Deno.test("a message sent before the AI connects reaches it whole, once, as the player's", async () => {
  await using play = await playing();
  const content = "Bring wood. ".repeat(160);
  await play.connect({ player: true }).value("send_message", { to: "*", content });
  const listening = play.connect().call("wait_for", { event: "chat" });
  await play.pass(1);
  assert.ok((await listening).text.endsWith(`The player said:\n- on the dashboard "${content}"`));
  assert.doesNotMatch((await play.connect().call("status")).text, /Bring wood/);
});

Deno.test("progress tells of the whole job first, and of nothing that is over", async () => {
  await using play = await playing();
  async function run(_, { game, progress }) {
    for (const done of [0, 1]) {
      progress({ fraction: done / 2, message: `${done} of 2 logs` });
      await game.order("move_to");
    }
  }
  play.core.commands.replace("games", [bind({}, "chop", { run })]);
  const reports = [];
  play.call("chop", {}, { progress: (it) => reports.push(it) });
  await play.settle();
  play.sent[0].order.progress({ fraction: 0.9, message: "3 blocks to go" });
  await play.end();
  assert.deepEqual(reports.slice(1), [
    { fraction: 0, message: "0 of 2 logs; 3 blocks to go" },
    { fraction: 0.5, message: "1 of 2 logs" },
  ]);
});

Deno.test("a rule's chat() hears the owner alone", async () => {
  await using play = await playing({ rules: [saying("coming", "chat('come')")] });
  await play.emit("chat", { text: "come", owner: false });
  assert.equal(play.sent.length, 0);
  await play.emit("chat", { text: "come" });
  assert.equal(play.sent.length, 1);
});
