// Opening a save of any kind.

import { StbError } from "./base/checks.js";
import { formatOf, optionalFormats } from "./base/saves.js";
import { Game } from "./game/game.js";
import { VERSUS_FORMAT } from "./game/saving.js";
import { STUDY_PLAY_FORMAT, StudyPlay } from "./studies/play.js";
import { PROGRESS_FORMAT, StudyProgress } from "./studies/progress.js";
import { STUDY_FORMAT, loadStudy } from "./studies/study.js";

/** @param {string} text */
export function load(text) {
  const format = formatOf(text);
  if (format === STUDY_FORMAT) return loadStudy(text);
  if (format === STUDY_PLAY_FORMAT) return StudyPlay.load(text);
  if (format === PROGRESS_FORMAT) return StudyProgress.load(text);
  if (format !== VERSUS_FORMAT) return Game.load(text);
  const optional = optionalFormats.get(format);
  if (optional) return optional.load(text);
  throw new StbError('this is a head-to-head game: import "shut-the-box-core/versus" to open it');
}
