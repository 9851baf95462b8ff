import type { BaseGame, Game } from "./game.js";
import type { FullStudy, StudyPlay, StudyProgress } from "./studies.js";

/**
 * Opens a save of any kind, written here or in Python. Tell the kinds apart with `instanceof`.
 * A head-to-head game opens once the app has imported `shut-the-box-core/versus`.
 */
export function load(text: string): Game | BaseGame | StudyPlay | StudyProgress | FullStudy;
