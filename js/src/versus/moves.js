// A caller's moves, turned into the machine's and back.

import { StbError, fieldsOf, isObject } from "../base/checks.js";
import { mustReopen, nothingToReopen, wrongReopening } from "../generated/refusals.js";
import { pickOf, readMove } from "../rules/picker.js";
import { readDice } from "../rules/rolls.js";
import { labelsOf, readPick, tilesOf } from "../rules/tiles.js";
import { movesAt, rivalShut, throwsAt } from "./machine.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Move, Pick } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/** Refusals of tiles that the box has, but that make no move. */
const WRONG_MOVES = ["already-shut", "empty-move", "not-a-move"];

/** @type {(form: Form, move: number) => Move} */
export const namedMove = ({ table }, move) =>
  move > 0 ? tilesOf(table, move) : { reopen: tilesOf(table, -move) };

/**
 * A legal move or, before the roll, number of dice.
 * @type {(form: Form, position: Position, roll: CheckedRoll | null, choice: unknown) => number}
 */
export function readVersusChoice(form, position, roll, choice) {
  const { table } = form;
  const own = position.boards[position.seat];
  if (!roll) return readDice(table, own, choice, throwsAt(form, position));
  if (isObject(choice)) {
    const { reopen } = fieldsOf(choice, "a reopening", ["reopen"]);
    return -toReopen(form, position, roll, (shut) => readMove(table, shut, roll, reopen));
  }
  const legal = movesAt(form, position, roll);
  if (legal[0] < 0) throw mustReopen(reopeningFacts(form, position, roll));
  return readMove(table, own, roll, choice);
}

/** @type {(form: Form, position: Position, roll: CheckedRoll, tiles: unknown) => Pick} */
export function pickToReopen(form, position, roll, tiles) {
  const { table } = form;
  const pick = toReopen(form, position, roll, (shut) =>
    pickOf(table, shut, roll, readPick(table, shut, tiles)),
  );
  const move = pick.move && { reopen: pick.move };
  const completions = pick.completions.map((reopen) => ({ reopen }));
  if (completions.length) return { ...pick, move, completions };
  const { message: reason, code, facts } = noReopening(form, position, roll);
  return { ...pick, reason, code, facts };
}

/**
 * Reads tiles as if the rival's shut ones were a board, and words a refusal for reopening.
 * @type {<T>(form: Form, position: Position, roll: CheckedRoll, read: (shut: number) => T) => T}
 */
function toReopen(form, position, roll, read) {
  if (!form.reopens) throw new StbError(`only Canoga reopens tiles, and this is ${form.title}`);
  try {
    return read(rivalShut(form, position));
  } catch (error) {
    throw WRONG_MOVES.includes(Object(error).code) ? noReopening(form, position, roll) : error;
  }
}

/** @type {(form: Form, position: Position, roll: CheckedRoll) => StbError} */
function noReopening(form, position, roll) {
  const facts = reopeningFacts(form, position, roll);
  return facts.moves.length ? wrongReopening(facts) : nothingToReopen({ roll: facts.roll });
}

/** @type {(form: Form, position: Position, roll: CheckedRoll) => { roll: unknown, moves: string[][] }} */
const reopeningFacts = (form, position, roll) => ({
  roll: roll.given,
  moves: form.table
    .moves(rivalShut(form, position), roll)
    .map((move) => labelsOf(form.table, move, -1)),
});
