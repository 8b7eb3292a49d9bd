/** The page's files, embedded as they are written. A new one needs its lines here. */
import act from "./page/act.ts" with { type: "text" };
import dom from "./page/dom.ts" with { type: "text" };
import draft from "./page/draft.ts" with { type: "text" };
import feed from "./page/feed.ts" with { type: "text" };
import icon from "./page/icon.svg" with { type: "text" };
import index from "./page/index.html" with { type: "text" };
import line from "./page/line.ts" with { type: "text" };
import main from "./page/main.ts" with { type: "text" };
import map from "./page/map.ts" with { type: "text" };
import model from "./page/model.ts" with { type: "text" };
import baseStyle from "./page/styles/base.css" with { type: "text" };
import listsStyle from "./page/styles/lists.css" with { type: "text" };
import partsStyle from "./page/styles/parts.css" with { type: "text" };
import playStyle from "./page/styles/play.css" with { type: "text" };
import shellStyle from "./page/styles/shell.css" with { type: "text" };
import clientsView from "./page/views/clients.ts" with { type: "text" };
import editorView from "./page/views/editor.ts" with { type: "text" };
import gamesView from "./page/views/games.ts" with { type: "text" };
import luantiView from "./page/views/luanti.ts" with { type: "text" };
import partsView from "./page/views/parts.ts" with { type: "text" };
import playView from "./page/views/play.ts" with { type: "text" };
import pluginsView from "./page/views/plugins.ts" with { type: "text" };
import rulesView from "./page/views/rules.ts" with { type: "text" };
import shellView from "./page/views/shell.ts" with { type: "text" };
import startView from "./page/views/start.ts" with { type: "text" };
import timelineView from "./page/views/timeline.ts" with { type: "text" };
import vitalsView from "./page/views/vitals.ts" with { type: "text" };
import walking from "./page/walking.ts" with { type: "text" };

export { icon, index };

export const STYLES: string[] = [baseStyle, partsStyle, shellStyle, playStyle, listsStyle];

export const SCRIPTS: Record<string, string> = {
  "act.ts": act,
  "dom.ts": dom,
  "draft.ts": draft,
  "feed.ts": feed,
  "line.ts": line,
  "main.ts": main,
  "map.ts": map,
  "model.ts": model,
  "views/clients.ts": clientsView,
  "views/editor.ts": editorView,
  "views/games.ts": gamesView,
  "views/luanti.ts": luantiView,
  "views/parts.ts": partsView,
  "views/play.ts": playView,
  "views/plugins.ts": pluginsView,
  "views/rules.ts": rulesView,
  "views/shell.ts": shellView,
  "views/start.ts": startView,
  "views/timeline.ts": timelineView,
  "views/vitals.ts": vitalsView,
  "walking.ts": walking,
};
