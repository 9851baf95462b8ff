// The position that a head-to-head game begins in: as a caller gives it, and as a save holds it.

import {
  StbError,
  fieldsOf,
  isObject,
  listOf,
  show,
  wholeNumber,
  wholeNumbers,
} from "../base/checks.js";
import { distinct } from "../base/lists.js";
import { MAX_SEATS } from "../generated/limits.js";
import { readState, tilesOf } from "../rules/tiles.js";
import { positionOf } from "./machine.js";
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

export const START_FIELDS = ["boards", "seat", "ended"];

/** A stored board. Unlike a list of tiles, its mask tells equal tiles apart. */
class Masked {
  /** @param {number} mask */
  constructor(mask) {
    this.mask = mask;
  }
}

/** @type {(form: Form, seats: number, given: Record<string, unknown>) => Position} */
export function readStart(form, seats, given) {
  const { title, sharesBoard } = form;
  const listed = listOf(given.boards ?? Array(seats).fill({}), "boards", MAX_SEATS);
  const boards = listed.map((board) => readBoard(form, board));
  if (sharesBoard && boards.length === 1) boards.push(boards[0]);
  if (sharesBoard && (boards.length !== 2 || boards[0] !== boards[1]))
    throw new StbError(`${title} has one board for both seats: give only that one`);
  if (boards.length !== seats)
    throw new StbError(`there are ${seats} players, so give ${seats} boards, not ${boards.length}`);
  if (boards.includes(0))
    throw new StbError("a board is shut, so the game is over: give boards with open tiles");

  const seat = wholeNumber(given.seat ?? 0, "seat", 0, seats - 1);
  const ended = distinct(wholeNumbers(given.ended ?? [], "ended", MAX_SEATS, 0, seats - 1));
  if (ended.length && form.miss !== "ends")
    throw new StbError(`ended is for Freeze: in ${title}, every seat plays to the end`);
  if (ended.includes(seat))
    throw new StbError(`seat ${seat} is the one to play, so its play can't have ended`);

  const position = positionOf(form, boards, seat, ended);
  if (position.winners.length && (given.boards || seat))
    throw new StbError("no seat can ever move on these boards, so the game is already over");
  return position;
}

/** @type {(form: Form, board: unknown) => number} */
function readBoard({ table }, board) {
  if (board instanceof Masked) return board.mask;
  if (Array.isArray(board)) return readState(table, { open: board });
  if (isObject(board)) return readState(table, fieldsOf(board, "a board", ["open", "lives"]));
  throw new StbError(`each of boards must be a list of open tiles, not ${show(board)}`);
}

/**
 * What a save holds of a start. Null for the usual one.
 * @type {(form: Form, start: Position) => Record<string, unknown> | null}
 */
export function storedStart({ table }, { boards, seat, ended }) {
  const isUsual = boards.every((board) => board === table.full) && !seat && !ended.length;
  return isUsual ? null : { boards, seat, ended };
}

/**
 * The options of a game that begins as stored.
 * @type {(form: Form, stored: Record<string, unknown> | null) => object}
 */
export function optionsOfStart({ table }, stored) {
  if (!stored) return {};
  const masks = wholeNumbers(stored.boards, "boards", MAX_SEATS, 0, table.full);
  // With two rows, not every mask is a board.
  for (const mask of masks) readState(table, { open: tilesOf(table, mask) });
  return {
    boards: masks.map((mask) => new Masked(mask)),
    seat: wholeNumber(stored.seat, "seat"),
    ended: listOf(stored.ended, "ended", MAX_SEATS),
  };
}
