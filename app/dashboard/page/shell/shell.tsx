/** What surrounds every view: the tabs, Stop, and the latest notice. */
import type { VNode } from "preact";
import { act, dismiss, tell } from "../act.ts";
import { Companion } from "../companion/companion.tsx";
import { model, type Notice, type Tab, TABS } from "../model.ts";
import { Button, Icon } from "../parts/controls.tsx";
import { Logo } from "../parts/layout.tsx";
import { counted } from "../parts/words.ts";
import { Play } from "../play/play.tsx";
import { Plugins } from "../plugins.tsx";
import { Rules } from "../rules/rules.tsx";
import { SetUp } from "../setup/setup.tsx";
import { Banners, StateBanner } from "./banners.tsx";

const VIEWS: Record<Tab, () => VNode | null> = {
  start: SetUp,
  play: Play,
  mind: Companion,
  rules: Rules,
  plugins: Plugins,
};

export function Shell(): VNode {
  const { connection, tab, look, notice } = model;
  if (connection === "locked") return <Locked />;
  const View = tab && look && VIEWS[tab];
  return (
    <>
      <div class="pinned">
        <header class="top">
          <span class="brand">
            <Logo />Tagalong
          </span>
          <nav aria-label="Views">
            {Object.keys(TABS).map((it) => <TabLink key={it} tab={it as Tab} />)}
          </nav>
          <button type="button" class="stop" title={STOP_HINT} onClick={stop} data-repeats>
            <span class="square" />Stop
          </button>
        </header>
        <div role="status">
          <StateBanner />
        </div>
      </div>
      <div class="banners" role="status">
        <Banners />
      </div>
      <main inert={connection !== "open"}>{View && <View />}</main>
      <div class="notices" role="status">{notice && <Toast {...notice} />}</div>
    </>
  );
}

const STOP_HINT = "Cancel every order, and let nothing change the game until you resume";

async function stop(): Promise<void> {
  const { value } = await act<{ cancelled: string[]; still_running?: string[] }>("stop");
  if (value?.still_running) {
    tell(`The game has not yet stopped: ${value.still_running.join(", ")}.`, { isBad: true });
  } else if (value?.cancelled.length) {
    tell(`Cancelled ${counted(value.cancelled.length, "order")}.`);
  }
}

function TabLink({ tab }: { tab: Tab }): VNode {
  const count = tab === "start" || tab === "play" ? 0 : model.problems?.[tab].length;
  return (
    <a href={`#${tab}`} aria-current={tab === model.tab ? "page" : undefined}>
      {TABS[tab]}
      {!!count && <span class="count" title={counted(count, "problem")}>{count}</span>}
    </a>
  );
}

function Toast({ text, isBad, undo }: Notice): VNode {
  return (
    <div class="notice" data-tone={isBad ? "bad" : "good"}>
      <p>{text}</p>
      {undo && <Button onClick={() => (dismiss(), undo())}>Undo</Button>}
      <Button class="plain" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </Button>
    </div>
  );
}

function Locked(): VNode {
  return (
    <main class="empty">
      <Logo />
      <h1>Open Tagalong to get in</h1>
      <p>
        To keep other programs out, a link to the dashboard works only once. Double-click Tagalong,
        and it opens a new one for you, even if it is already running.
      </p>
    </main>
  );
}
