// The head-to-head kind of game: how the machine's steps are logged, and how callers see them.

import { zeros } from "../base/lists.js";
import { actionOf, awaitingMove, entryOf, extended } from "../game/log.js";
import { VERSUS_FORMAT } from "../game/saving.js";
import { drawn } from "../players/players.js";
import { boardAt, tilesOf } from "../rules/tiles.js";
import { afterMove, movesAt, throwsAt } from "./machine.js";
import { namedMove, readVersusChoice } from "./moves.js";
import { choiceChances } from "./seats.js";
/** @import { Kind } from "../game/base.js" */
/** @import { AnyMoment } from "../game/log.js" */
/** @import { Action } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/**
 * `rolls` and `turns` are how many each seat has played out. The seeded dice go by the first, and
 * an action's round is the second.
 * @typedef {AnyMoment & { position: Position, rolls: number[], turns: number[] }} VersusMoment
 */

/** @type {(position: Position, rolls?: number[], turns?: number[]) => VersusMoment} */
export function momentAt(position, rolls = zeros(position.boards.length), turns = rolls) {
  const { boards, seat, winners } = position;
  const scoreboard = { seat, round: turns[seat], isOver: winners.length > 0 };
  return { scoreboard, state: boards[seat], roll: null, position, rolls, turns };
}

/** @type {(form: Form) => Kind<VersusMoment, Action>} */
export function headToHead(form) {
  const { table } = form;
  /** @type {(now: VersusMoment) => [number, number]} */
  const luck = ({ position }) => [0, position.seat];
  return {
    format: VERSUS_FORMAT,
    throws: ({ position }) => throwsAt(form, position),
    luck,
    dice: luck,
    after(log, roll, move, isEntered) {
      const before = log.now;
      const { seat } = before.position;
      const action = { before, roll, move, givesUp: false, isEntered };
      if (!move && movesAt(form, before.position, roll).length) return awaitingMove(log, action);
      const position = afterMove(form, before.position, move);
      const isOver = position.winners.length > 0;
      const endsTurn = isOver || !(move && form.keepsDice);
      const [rolls, turns] = [[...before.rolls], [...before.turns]];
      rolls[seat]++;
      if (endsTurn) turns[seat]++;
      const after = momentAt(isOver ? { ...position, seat } : position, rolls, turns);
      const entry = entryOf(action, { state: position.boards[seat], endsTurn, after });
      return extended(log, entry, rolls[after.position.seat]);
    },
    choose: ({ position, roll }, cpu, chance) =>
      drawn(choiceChances(form, position, roll, cpu), chance),
    read: ({ position, roll }, choice) => readVersusChoice(form, position, roll, choice),
    named: (move) => namedMove(form, move),
    actionOf(entry) {
      const { move, after } = entry;
      const action = actionOf(table, { ...entry, move: Math.abs(move) });
      const boards = after.position.boards.map((board) => boardAt(table, board));
      if (move >= 0) return { ...action, boards };
      const text = `reopen ${tilesOf(table, -move, -1).join("+")}`;
      return { ...action, boards, move: namedMove(form, move), text };
    },
  };
}
