import { type Finding, press } from "./finding.ts";
import type { Change } from "./plan.ts";

/** What `doctor` says of the AI clients, given what `setup` would do to them. */
export function* clientFindings(plan: Change[]): Generator<Finding> {
  const subject = "AI clients";
  if (!plan.length) {
    const fix = `Install an AI app and open it once. ${press("Connect", "setup")}`;
    yield { verdict: "note", subject, text: "none is installed", fix };
  } else if (!plan.some(({ action }) => action === "none" || action === "update")) {
    yield { verdict: "fail", subject, text: "none is set up", fix: press("Connect", "setup") };
  }
  for (const change of plan) yield { subject: change.client.title, ...judge(change) };
}

function judge({ client, action, path, problem }: Change): Omit<Finding, "subject"> {
  const fix = (button: string): string => press(button, `setup ${client.id}`);
  switch (action) {
    case "add":
      return { verdict: "note", text: "installed, but not set up", fix: fix("Connect") };
    case "enable":
      return { verdict: "note", text: "Tagalong is switched off there", fix: fix("Switch on") };
    case "update":
      return {
        verdict: "fail",
        text: "its entry does not start this copy, home folder and port",
        fix: fix("Update"),
      };
    case "skip":
      return {
        verdict: "fail",
        text: `${path}: ${problem}`,
        fix: `Put that right. ${fix("Connect")}`,
      };
    default:
      return { verdict: "ok", text: path };
  }
}
