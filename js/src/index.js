export { StbError } from "./base/checks.js";
export { createBox } from "./box.js";
export { Game } from "./game/game.js";
export { rate } from "./game/rating.js";
export { dailySeed, freshSeed } from "./rules/dice.js";
export { presets } from "./rules/settings.js";
export { StudyPlay } from "./studies/play.js";
export { StudyProgress } from "./studies/progress.js";
export { dailyStudy, loadStudy, saveStudy, studies } from "./studies/study.js";
