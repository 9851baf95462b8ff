import { optionalFormats } from "../base/saves.js";
import { VERSUS_FORMAT } from "../game/saving.js";
import { Game } from "./game.js";

export { canoga, formNamed, formNames, freeze, race, shared } from "./forms.js";
export { solve } from "./solution.js";
export { Game };

// From now on, `load` and every `Thinker` know these games too.
optionalFormats.set(VERSUS_FORMAT, {
  load: (text) => Game.load(text),
  // Bundlers find a worker's script by this very form of words.
  startWorker: () =>
    new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" }),
});
