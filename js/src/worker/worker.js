// The worker that answers for every kind of game.

import { Game } from "../game/game.js";
import { answerQuestions } from "./answering.js";

answerQuestions((save) => Game.load(save));
