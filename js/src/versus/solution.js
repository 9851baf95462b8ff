// Win chances under best play: of a pair of boards, of a position, and after each choice.

import { StbError, fieldsOf, show } from "../base/checks.js";
import { recent, sum } from "../base/lists.js";
import { ERROR_BOUND, ROUNDING_BOUND } from "../generated/versus.js";
import { waysOf } from "../rules/dice.js";
import { readState } from "../rules/tiles.js";
import { exactShare, isEndgame } from "./endgame.js";
import { Estimate } from "./estimate.js";
import { checkSolvable, formOf } from "./forms.js";
import { NO_MOVE, afterMove, answersTo, throwsAt } from "./machine.js";
import { solveBySweeps } from "./sweeps.js";
import { solveFreeze, solveRace, solveShared } from "./two_seats.js";
/** @import { Outcome } from "../rules/table.js" */
/** @import { Solution } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/** @typedef {{ chance: number, isEstimate: boolean }} WinChance An expected share of first place. */

/** @type {Map<Form, { rolling?: import("./two_seats.js").Rolling, estimates: Estimate[] }>} */
const solved = new Map();

/** @param {Form} form */
function solvedFor(form) {
  checkSolvable(form);
  return recent(solved, form, () => ({ estimates: [] }));
}

/**
 * What a form declares chooses the method.
 * @param {Form} form
 */
function forTwoSeats(form) {
  const ownBoards = form.miss === "ends" ? solveFreeze : solveRace;
  const method = form.keepsDice ? solveBySweeps : form.sharesBoard ? solveShared : ownBoards;
  return (solvedFor(form).rolling ??= method(form));
}

/** @type {(form: Form, position: Position) => Estimate} */
const estimateFor = (form, { boards }) =>
  (solvedFor(form).estimates[boards.length] ??= new Estimate(form, boards.length));

/** @type {(chance: number, isEstimate?: boolean) => WinChance} */
const clipped = (chance, isEstimate = false) => ({
  chance: Math.min(Math.max(chance, 0), 1),
  isEstimate,
});

/** @type {(form: unknown) => Solution} */
export function solve(given) {
  const form = formOf(given);
  const { table, title, sharesBoard, miss } = form;
  const rolling = forTwoSeats(form);

  /** @type {Solution["value"]} */
  function value(mine, theirs, options = {}) {
    const { rivalEnded = false } = fieldsOf(options, "a value's options", ["rivalEnded"]);
    if (typeof rivalEnded !== "boolean")
      throw new StbError(`rivalEnded must be true or false, not ${show(rivalEnded)}`);
    if (rivalEnded && miss !== "ends")
      throw new StbError(`rivalEnded is for Freeze: in ${title}, both seats play to the end`);
    if (sharesBoard && theirs)
      throw new StbError(`${title} has one board for both seats: leave out the second`);
    if (!sharesBoard && (mine === undefined) !== (theirs === undefined))
      throw new StbError(`${title} has a board for each seat: give both, or neither`);
    const own = readState(table, { open: mine });
    const rivals = sharesBoard ? own : readState(table, { open: theirs });
    if (!own && !rivals && !sharesBoard)
      throw new StbError("both boards are shut, but the game ends as soon as one is");
    return own && rivals ? clipped(rolling(own, rivals, rivalEnded)).chance : +!!rivals;
  }
  return { form: form.declared, errorBound: form.keepsDice ? ERROR_BOUND : ROUNDING_BOUND, value };
}

/**
 * A seat's, before the next roll.
 * @type {(form: Form, position: Position, seat: number) => WinChance}
 */
export function winChance(form, position, seat) {
  const { boards, seat: roller, ended, winners } = position;
  if (winners.length) return clipped(+winners.includes(seat) / winners.length);
  if (boards.length === 2) {
    const rolling = clipped(
      forTwoSeats(form)(boards[roller], boards[1 - roller], ended.length > 0),
    );
    return seat === roller ? rolling : clipped(1 - rolling.chance);
  }
  if (isEndgame(form, position)) return clipped(exactShare(form, position, seat));
  return clipped(estimateFor(form, position).share(position, seat), true);
}

/**
 * The roller's win chance after each choice, in the machine's order. The choices are the numbers of
 * dice or, given a roll, its moves, or NO_MOVE if it has none.
 * @type {(form: Form, position: Position, roll: Outcome | null) => Map<number, WinChance>}
 */
export function winChancesAfter(form, position, roll) {
  checkSolvable(form);
  if (roll) return afterMoves(form, position, answersTo(form, position, roll));
  const throws = throwsAt(form, position);
  const rollsOf = (/** @type {number} */ dice) =>
    form.table.rolls([dice]).map((one) => ({ ...one, moves: answersTo(form, position, one) }));
  const everyMove = new Set(throws.flatMap(rollsOf).flatMap(({ moves }) => moves));
  const after = afterMoves(form, position, [...everyMove]);
  return new Map(
    throws.map((dice) => {
      const rolls = rollsOf(dice).map(({ ways, moves }) => ({
        ways,
        offered: moves.map((move) => /** @type {WinChance} */ (after.get(move))),
      }));
      const best = rolls.map(
        ({ ways, offered }) => ways * Math.max(...offered.map((one) => one.chance)),
      );
      const isEstimate = rolls.some(({ offered }) => offered.some((one) => one.isEstimate));
      return [dice, clipped(sum(best) / waysOf(form.table.settings.dice), isEstimate)];
    }),
  );
}

/**
 * Rival choices all get the same method, that of the position in which they are made.
 * @type {(form: Form, position: Position, moves: number[]) => Map<number, WinChance>}
 */
function afterMoves(form, position, moves) {
  const { boards, seat } = position;
  const areRivals = boards.length > 2 && moves.some((move) => move !== NO_MOVE);
  const isEstimated = areRivals && !isEndgame(form, position);
  // One solve then has all that follows.
  if (areRivals && !isEstimated) exactShare(form, position, seat);
  /** @param {number} move */
  const chanceAfter = (move) =>
    isEstimated && move !== boards[seat]
      ? clipped(estimateFor(form, position).shareAfter(position, move), true)
      : winChance(form, afterMove(form, position, move), seat);
  return new Map(moves.map((move) => [move, chanceAfter(move)]));
}
