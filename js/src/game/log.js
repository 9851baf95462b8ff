// What has happened in a game: as it is kept, and as callers see it.

import { standingsOf } from "../rules/scoreboard.js";
import { boardAt, tilesOf } from "../rules/tiles.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Table } from "../rules/table.js" */
/** @import { Action, Turn } from "../types/game.js" */

/**
 * A game between two actions. It is never changed.
 * @typedef {object} Moment
 * @property {import("../rules/scoreboard.js").Scoreboard} scoreboard
 * @property {number} state
 * @property {CheckedRoll | null} roll One that awaits a move.
 * @property {number} rollsPlayed In this turn.
 */

/**
 * A roll or, if it has a move, the move played for that roll.
 * @typedef {object} Entry
 * @property {Moment} before
 * @property {CheckedRoll} roll
 * @property {number} move 0 for a roll.
 * @property {boolean} isEntered
 * @property {number} state Of the seat that acted, afterwards.
 * @property {boolean} endsTurn
 * @property {Moment} after
 */

/** @type {(table: Table, entry: Entry) => Action} */
export function actionOf(table, { before, roll, move, isEntered, state, endsTurn, after }) {
  const isMiss = !move && !after.roll;
  const earnsLife = !move && roll.earned > 0;
  const spendsLife = isMiss && !endsTurn;
  const events = [
    `rolled ${roll.faces.join("+")}`,
    earnsLife && "earned a life",
    isMiss && "no move",
    spendsLife && "spent a life",
  ];
  return {
    round: before.scoreboard.round,
    seat: before.scoreboard.seat,
    board: boardAt(table, before.state),
    roll: [...roll.faces],
    move: move ? tilesOf(table, move) : null,
    after: boardAt(table, state),
    isEntered,
    isMiss,
    earnsLife,
    spendsLife,
    endsTurn,
    text: move ? `shut ${tilesOf(table, move, -1).join("+")}` : events.filter(Boolean).join(", "),
  };
}

/** @param {Entry[]} entries */
export function byTurn(entries) {
  /** @type {Entry[][]} */
  const turns = [];
  entries.forEach((entry, at) => {
    if (!at || entries[at - 1].endsTurn) turns.push([]);
    turns[turns.length - 1].push(entry);
  });
  return turns;
}

/** @type {(table: Table, entries: Entry[]) => Turn} */
export function turnOf(table, entries) {
  const actions = entries.map((entry) => actionOf(table, entry));
  const { state, endsTurn } = entries[entries.length - 1];
  const score = endsTurn ? table.score(state) : null;
  return {
    round: actions[0].round,
    seat: actions[0].seat,
    standings: standingsOf(entries[0].before.scoreboard),
    actions,
    board: boardAt(table, state),
    score,
    text: actions.map(({ text }) => text).join(", ") + (endsTurn ? `: scored ${score}` : ""),
  };
}
