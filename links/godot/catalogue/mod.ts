import { ANIMATION } from "./animation.ts";
import { ART, AUDIO } from "./art.ts";
import { FILES, SAVES, SCRIPTS } from "./files.ts";
import { LANGUAGE } from "./language.ts";
import { OWN, PLAYTEST, RUNTIME } from "./playtest.ts";
import { CLASSES, EDITOR, PROJECT } from "./project.ts";
import { NODES, SCENES, SIGNALS } from "./scenes.ts";
import type { Method } from "./table.ts";
import { TILES } from "./tiles.ts";
import { PARTICLES, SHAPES, THREE_D } from "./world.ts";

/** The toolkit cannot list its own methods, so they are described here. */
export const CATALOGUE: Method[] = [
  [OWN, PLAYTEST, RUNTIME],
  [SCENES, NODES, SIGNALS, SCRIPTS, LANGUAGE, FILES, SAVES, PROJECT, CLASSES, EDITOR],
  [ANIMATION, TILES, THREE_D, SHAPES, PARTICLES, ART, AUDIO],
].flat(2);
