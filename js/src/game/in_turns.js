// The ordinary kind of game, in which each seat plays a whole turn on a board of its own.

import { wholeNumber } from "../base/checks.js";
import { cached } from "../base/lists.js";
import { MAX_GAME_ACTIONS } from "../generated/limits.js";
import { endlessDoubles } from "../generated/refusals.js";
import { drawn } from "../players/players.js";
import { readChoice } from "../rules/picker.js";
import { readRoll } from "../rules/rolls.js";
import { afterScore, standingsOf } from "../rules/scoreboard.js";
import { readStandings } from "../rules/standings.js";
import { labelsOf, tilesOf } from "../rules/tiles.js";
import { actionOf, awaitingMove, entryOf, extended } from "./log.js";
import { GAME_FORMAT } from "./saving.js";
/** @import { Players } from "../players/players.js" */
/** @import { Table } from "../rules/table.js" */
/** @import { Action } from "../types/game.js" */
/** @import { Kind } from "./base.js" */
/** @import { Entry, Log, Moment } from "./log.js" */

/** @type {(players: Players, isDaily?: boolean) => Kind<Moment, Action>} */
export function inTurns(players, isDaily = false) {
  const { table } = players;
  return {
    format: GAME_FORMAT,
    throws: ({ state }) => table.throws(state),
    luck: ({ scoreboard }) => [scoreboard.round, scoreboard.seat],
    // Daily dice are the first seat's, for every seat.
    dice: ({ scoreboard }) => [scoreboard.round, isDaily ? 0 : scoreboard.seat],
    after(log, roll, move, isEntered) {
      const before = log.now;
      const action = { before, roll, move, givesUp: false, isEntered };
      if (!move && table.moves(before.state, roll).length) return awaitingMove(log, action);
      const [state] = move
        ? [before.state + roll.earned - move]
        : table.successors(before.state, roll);
      if (state === undefined || !(state & table.full))
        return afterTurn(table, log, action, state ?? before.state);
      const after = { ...before, state, roll: null };
      return extended(log, entryOf(action, { state, endsTurn: false, after }), log.rollNumber + 1);
    },
    choose: (now, cpu, luck) => drawn(players.chances(cpu, decisionAt(now)), luck),
    read: ({ state, roll }, choice) => readChoice(table, state, roll, choice),
    named: (move) => tilesOf(table, move),
    actionOf: (entry) => actionOf(table, entry),
  };
}

/** @param {Moment} now */
export const decisionAt = ({ state, roll, scoreboard }) => ({
  state,
  roll,
  situation: readStandings(standingsOf(scoreboard)),
});

/**
 * Logs an action that ends the turn on a state.
 * @type {(table: Table, log: Log, action: Omit<Entry, "state" | "endsTurn" | "after">, state: number) => Log}
 */
export function afterTurn(table, log, action, state) {
  const { seat, totals } = log.now.scoreboard;
  const score = table.score(state);
  wholeNumber(totals[seat] + score, "a total");
  const scoreboard = afterScore(log.now.scoreboard, score);
  const after = { scoreboard, state: scoreboard.isOver ? state : table.start, roll: null };
  return extended(log, entryOf(action, { state, endsTurn: true, after }), 0);
}

/**
 * Logs the rest of a run of doubles that only earn the life that they spend. Heavily loaded dice
 * throw millions, so equal ones share an entry, and none is logged before the run is known to fit.
 * @param {Table} table
 * @param {Log} log Its last entry is such a roll.
 * @param {(number: number) => number[]} facesOf The turn's seeded rolls.
 */
export function afterIdleDoubles(table, log, facesOf) {
  const { now, entry: last, rollNumber, length } = log;
  /** @type {Map<number, Entry | null>} */
  const entries = new Map();
  /** @param {number[]} faces */
  function idleEntry(faces) {
    if (faces.some((face) => face !== faces[0])) return null;
    return cached(entries, faces[0], () => {
      const roll = readRoll(table, faces);
      return table.moves(now.state, roll).length ? null : last && { ...last, roll };
    });
  }
  const run = [];
  for (let entry; (entry = idleEntry(facesOf(rollNumber + run.length)));) {
    if (length + run.push(entry) > MAX_GAME_ACTIONS)
      throw endlessDoubles({ open: labelsOf(table, now.state), limit: MAX_GAME_ACTIONS });
  }
  return run.reduce((longer, entry) => extended(longer, entry, longer.rollNumber + 1), log);
}
