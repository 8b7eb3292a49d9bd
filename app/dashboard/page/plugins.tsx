import type { VNode } from "preact";
import { act } from "./act.ts";
import { model } from "./model.ts";
import { Button } from "./parts/controls.tsx";
import { Card, Heading, Note, ProblemList } from "./parts/layout.tsx";
import { usePolled } from "./polling.ts";
import type { PluginList } from "./wire.ts";

export function Plugins(): VNode | null {
  const { value } = usePolled<PluginList>("dashboard.plugins", 2000);
  if (!value) return null;
  const { folder, plugins } = value;
  const problems = model.problems?.plugins ?? [];
  const open = (): unknown => act("dashboard.open", { what: "plugins" });
  return (
    <div class="narrow">
      <Heading title="Plugins" aside={<Button onClick={open}>Open folder</Button>}>
        Commands of your own, one file each. Your AI and your rules can run them.
      </Heading>
      {problems.length > 0 && (
        <Card title="Needs a look">
          <ProblemList problems={problems} />
        </Card>
      )}
      {plugins.length
        ? (
          <Card title="Your commands">
            <ul class="list">
              {plugins.map(({ name, description }) => (
                <li key={name}>
                  <code>{name}</code>
                  <Note>{description}</Note>
                </li>
              ))}
            </ul>
          </Card>
        )
        : (
          <section class="card empty">
            <h2>No plugins yet</h2>
            <p>When your AI does something well, ask it to save that as a command.</p>
          </section>
        )}
      <Note>
        A file that you put into <code>{folder}</code> loads at once.
      </Note>
    </div>
  );
}
