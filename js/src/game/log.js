// What has happened in a game: as it is kept, and as callers see it.

import { cached } from "../base/lists.js";
import { standingsOf } from "../rules/scoreboard.js";
import { boardAt, tilesOf } from "../rules/tiles.js";
/** @import { CheckedRoll } from "../rules/rolls.js" */
/** @import { Scoreboard } from "../rules/scoreboard.js" */
/** @import { Table } from "../rules/table.js" */
/** @import { Action, Turn } from "../types/game.js" */

/**
 * Any kind of game, between two actions. It is never changed.
 * @typedef {object} AnyMoment
 * @property {Pick<Scoreboard, "round" | "seat" | "isOver">} scoreboard
 * @property {number} state The board of the seat to play.
 * @property {CheckedRoll | null} roll One that awaits a move.
 */

/** @typedef {Omit<AnyMoment, "scoreboard"> & { scoreboard: Scoreboard }} Moment A `Game`'s. */

/**
 * A roll, the move played for a roll, or giving up.
 * @template {AnyMoment} [When=Moment]
 * @typedef {object} Entry
 * @property {When} before
 * @property {CheckedRoll | null} roll Null only if the seat gave up before it rolled.
 * @property {number} move 0 if there is none.
 * @property {boolean} givesUp
 * @property {boolean} isEntered
 * @property {number} state Of the seat that acted, afterwards.
 * @property {boolean} endsTurn
 * @property {When} after
 */

/**
 * A game's entries, as a chain from the latest. A longer log shares a shorter one's links.
 * @template {AnyMoment} [When=Moment]
 * @typedef {object} Log
 * @property {Log<When> | null} earlier
 * @property {Entry<When> | null} entry Null at the start.
 * @property {When} now
 * @property {number} length
 * @property {number} rollNumber That of the next or the awaited roll, among the seat's seeded ones.
 */

/** @type {<When extends AnyMoment>(now: When) => Log<When>} */
export const emptyLog = (now) => ({ earlier: null, entry: null, now, length: 0, rollNumber: 0 });

/** @type {<When extends AnyMoment>(log: Log<When>, entry: Entry<When>, rollNumber: number) => Log<When>} */
export const extended = (earlier, entry, rollNumber) => ({
  earlier,
  entry,
  now: entry.after,
  length: earlier.length + 1,
  rollNumber,
});

/**
 * An action with what it led to. Each field is named, since a spread object is slow to make and read.
 * @template {AnyMoment} When
 * @param {Omit<Entry<When>, "state" | "endsTurn" | "after">} action
 * @param {Pick<Entry<When>, "state" | "endsTurn" | "after">} result
 * @returns {Entry<When>}
 */
export function entryOf({ before, roll, move, givesUp, isEntered }, { state, endsTurn, after }) {
  return { before, roll, move, givesUp, isEntered, state, endsTurn, after };
}

/**
 * A roll that now awaits its move.
 * @type {<When extends AnyMoment>(log: Log<When>, action: Omit<Entry<When>, "state" | "endsTurn" | "after">) => Log<When>}
 */
export function awaitingMove(log, action) {
  const after = { ...log.now, roll: action.roll };
  const entry = entryOf(action, { state: after.state, endsTurn: false, after });
  return extended(log, entry, log.rollNumber);
}

/**
 * In the order that they happened.
 * @template {AnyMoment} When
 * @param {Log<When>} log
 * @param {boolean} ofLastTurn
 */
export function entriesOf(log, ofLastTurn = false) {
  const entries = [];
  for (; log.entry && log.earlier; log = log.earlier) {
    if (ofLastTurn && entries.length && log.entry.endsTurn) break;
    entries.push(log.entry);
  }
  return entries.reverse();
}

/**
 * @template {AnyMoment} When
 * @param {Entry<When>[]} entries
 */
export function byTurn(entries) {
  /** @type {Entry<When>[][]} */
  const turns = [];
  entries.forEach((entry, at) => {
    if (!at || entries[at - 1].endsTurn) turns.push([]);
    turns[turns.length - 1].push(entry);
  });
  return turns;
}

/** @type {WeakMap<object, any>} */
const drawnActions = new WeakMap();

/**
 * Snapshots, which are frozen, share their actions with one another.
 * @template {AnyMoment} When
 * @template Described
 * @param {Entry<When>[]} entries
 * @param {(entry: Entry<When>) => Described} describe
 * @returns {Described[]}
 */
export function actionsOf(entries, describe, isFrozen = false) {
  const described = isFrozen ? drawnActions : new Map();
  return entries.map((entry) =>
    // A run of doubles can hold the same entry millions of times.
    isFrozen || entry.roll?.earned
      ? cached(described, entry, () => describe(entry))
      : describe(entry),
  );
}

/** @type {(table: Table, entry: Entry<AnyMoment>) => Action} */
export function actionOf(table, entry) {
  const { before, roll, move, givesUp, isEntered, state, endsTurn, after } = entry;
  const faces = [...(roll?.faces ?? [])];
  const isRoll = !move && !givesUp;
  const isMiss = isRoll && !after.roll;
  const earnsLife = isRoll && !!roll?.earned;
  const spendsLife = isMiss && !endsTurn;
  let text = "gave up";
  if (move) text = `shut ${tilesOf(table, move, -1).join("+")}`;
  if (isRoll) text = `rolled ${faces.join("+")}`;
  if (earnsLife) text += ", earned a life";
  if (isMiss) text += ", no move";
  if (spendsLife) text += ", spent a life";
  return {
    round: before.scoreboard.round,
    seat: before.scoreboard.seat,
    board: boardAt(table, before.state),
    roll: faces,
    move: move ? tilesOf(table, move) : null,
    after: boardAt(table, state),
    isEntered,
    isRoll,
    isMiss,
    earnsLife,
    spendsLife,
    givesUp,
    endsTurn,
    text,
  };
}

/** @type {(table: Table, entries: Entry[], isFrozen?: boolean) => Turn} */
export function turnOf(table, entries, isFrozen) {
  const actions = actionsOf(entries, (entry) => actionOf(table, entry), isFrozen);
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
