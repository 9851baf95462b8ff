// Every choice of a head-to-head position, ranked by its win chance.

import { withReasons } from "../players/hints.js";
import { waysOf } from "../rules/dice.js";
import { NO_MOVE, throwsAt } from "./machine.js";
import { namedMove, readVersusChoice } from "./moves.js";
import { nextRoll, nextRoller, reasonFor } from "./reasons.js";
import { hardRanking } from "./seats.js";
import { winChancesAfter } from "./solution.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Hint, Option } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */
/** @import { Choice } from "./reasons.js" */
/** @import { WinChance } from "./solution.js" */

/**
 * There must be something to choose.
 * @type {(form: Form, position: Position, roll: CheckedRoll | null) => Hint}
 */
export function hintAt(form, position, roll) {
  const chances = winChancesAfter(form, position, roll);
  const ranking = hardRanking(form, position, roll, chances);
  const choices = ranking.map((one) => {
    const choice = roll ? { move: one, dice: 0 } : { move: NO_MOVE, dice: one };
    const chance = /** @type {WinChance} */ (chances.get(one));
    return { ...choice, option: optionOf(form, position, choice, chance) };
  });
  // The caller gets options of its own, so that changing them changes no reason.
  const options = choices.map(({ option }) => ({ ...option }));
  const hint = {
    best: options[0].choice,
    options,
    winChance: options[0].winChance,
    isEstimate: options.some(({ isEstimate }) => isEstimate),
    goal: /** @type {const} */ ("win"),
    rollsAgain: false,
    note: null,
  };
  return withReasons(
    hint,
    (choice) => readVersusChoice(form, position, roll, choice),
    (other = ranking[1]) => {
      if (other === ranking[0]) return null;
      const compared = choices.filter((_, at) => !at || ranking[at] === other);
      return reasonFor(form, position, compared);
    },
  );
}

/**
 * The expected score and the chance to shut, if a board were played on alone.
 * @param {Form} form
 * @param {number} state
 * @param {number} dice The next throw's; by default, the best for each figure.
 */
export function figuresAlone({ players }, state, dice = 0) {
  const { lowestScore, toShut } = players.match.turns;
  const [expectedScore, shutCost] = [lowestScore, toShut].map((solution) =>
    dice
      ? players.cost({ state, roll: null, situation: null }, solution)(dice)
      : solution.at(state),
  );
  return { expectedScore, shutChance: Math.min(0 - shutCost, 1) };
}

/** @type {(form: Form, position: Position, choice: Choice, chance: WinChance) => Option} */
function optionOf(form, position, { move, dice }, { chance, isEstimate }) {
  const at = nextRoller(form, position, move);
  const ways = (dice ? [dice] : throwsAt(form, at)).map((one) => nextRoll(form, at, one).moving);
  return {
    choice: dice || namedMove(form, move),
    value: chance,
    ...figuresAlone(form, at.boards[position.seat], dice),
    winChance: chance,
    isEstimate,
    survivalChance: at.winners.length ? null : Math.max(...ways) / waysOf(form.table.settings.dice),
  };
}
