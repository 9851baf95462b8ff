// The worker that answers for every kind of game.

import { formatOf } from "../base/saves.js";
import { Game } from "../game/game.js";
import { VERSUS_FORMAT } from "../game/saving.js";
import { Game as VersusGame } from "../versus/game.js";
import { answerQuestions } from "./answering.js";

answerQuestions((save) => (formatOf(save) === VERSUS_FORMAT ? VersusGame : Game).load(save));
