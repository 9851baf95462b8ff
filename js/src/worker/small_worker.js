// The worker that a `Thinker` starts by itself, until it is asked about a head-to-head game.

import { Game } from "../game/game.js";
import { answerQuestions } from "./answering.js";

answerQuestions((save) => Game.load(save));
