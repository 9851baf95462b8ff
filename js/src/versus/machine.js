// The head-to-head machine, over the table's moves. Whatever plays a form steps it.
// A move is the mask of the tiles that it shuts, or minus the mask of those that it reopens.

import { range } from "../base/lists.js";
/** @import { Outcome } from "../rules/table.js" */
/** @import { Form } from "./forms.js" */

/** The answer to a roll that has no move. */
export const NO_MOVE = 0;

/**
 * @typedef {object} Position
 * @property {number[]} boards Each seat's open tiles. A shared board stands here for each seat.
 * @property {number} seat Whose roll it is.
 * @property {number[]} ended The seats whose play has ended, ascending.
 * @property {number[]} winners The seats that share first place: none until the game is over.
 */

/**
 * The seats that still play, from the one whose roll it is.
 * @param {Position} position
 */
export const orderOf = ({ boards, seat, ended }) =>
  boards.map((_, later) => (seat + later) % boards.length).filter((one) => !ended.includes(one));

/**
 * The position with these boards, none of them shut. It is over if no seat can move again.
 * @type {(form: Form, boards: number[], seat: number, ended?: number[]) => Position}
 */
export function positionOf(form, boards, seat, ended = []) {
  const position = { boards, seat, ended, winners: [] };
  const goesOn =
    form.miss === "passes"
      ? orderOf(position).some((one) => liveThrows(form, { ...position, seat: one }).length)
      : ended.length < boards.length;
  if (goesOn) return position;
  const scores = boards.map((board) => form.table.score(board));
  const lowest = Math.min(...scores);
  return { ...position, winners: range(boards.length).filter((one) => scores[one] === lowest) };
}

/**
 * The numbers of dice that may be thrown, all of them first.
 * @type {(form: Form, position: Position) => number[]}
 */
export function throwsAt(form, position) {
  const allowed = form.table.throws(position.boards[position.seat]);
  const live = form.mustTry && allowed.length > 1 ? liveThrows(form, position) : [];
  return live.length ? live : allowed;
}

/**
 * Those of the board's throws in which some roll has a move.
 * @type {(form: Form, position: Position) => number[]}
 */
export const liveThrows = (form, position) =>
  form.table
    .throws(position.boards[position.seat])
    .filter((dice) =>
      form.table.rolls([dice]).some((roll) => movesAt(form, position, roll).length),
    );

/**
 * The legal moves: those that shut and then those that reopen, each in canonical order.
 * @type {(form: Form, position: Position, roll: Outcome) => number[]}
 */
export function movesAt(form, position, roll) {
  const shutting = form.table.moves(position.boards[position.seat], roll);
  if (!form.reopens) return shutting;
  return [...shutting, ...form.table.moves(rivalShut(form, position), roll).map((move) => -move)];
}

/**
 * The rival's shut tiles. Seen as a board, its moves are the ways to reopen.
 * @type {(form: Form, position: Position) => number}
 */
export const rivalShut = ({ table }, { boards, seat }) => table.full ^ boards[1 - seat];

/** @type {(form: Form, position: Position, move: number) => boolean} */
export const winsAtOnce = (form, position, move) =>
  move === position.boards[position.seat] || -move === rivalShut(form, position);

/**
 * What follows a legal move, or NO_MOVE.
 * @type {(form: Form, position: Position, move: number) => Position}
 */
export function afterMove(form, position, move) {
  const { seat, ended } = position;
  const following = orderOf(position)[1] ?? seat;
  if (move === NO_MOVE) {
    if (form.miss === "loses") return { ...position, winners: [following] };
    if (form.miss === "passes") return { ...position, seat: following };
    return positionOf(form, position.boards, following, [...ended, seat].sort());
  }
  const changed = move > 0 ? seat : following;
  const boards = position.boards.map((board, one) =>
    one === changed || form.sharesBoard ? board - move : board,
  );
  if (winsAtOnce(form, position, move)) return { ...position, boards, winners: [seat] };
  return positionOf(form, boards, form.keepsDice ? seat : following, ended);
}

/**
 * What a roll can be answered with: its moves, or else NO_MOVE.
 * @type {(form: Form, position: Position, roll: Outcome) => number[]}
 */
export function answersTo(form, position, roll) {
  const moves = movesAt(form, position, roll);
  return moves.length ? moves : [NO_MOVE];
}

/**
 * The weight of each outcome of a throw, and the positions that it offers.
 * @type {(form: Form, position: Position, dice: number) => { ways: number, offered: Position[] }[]}
 */
export const throwOf = (form, position, dice) =>
  form.table.rolls([dice]).map((roll) => ({
    ways: roll.ways,
    offered: answersTo(form, position, roll).map((move) => afterMove(form, position, move)),
  }));
