// Two Hard seats over a set number of rounds, exactly.
// Only the margin matters: how far the rival's total is above that of the seat to play.

import { range } from "../base/lists.js";

/**
 * Win chances before a turn, from the lowest margin up, and NaN until they are needed. Both seats'
 * are kept, since one minus the other would lose a small chance to rounding.
 * @typedef {{ lowest: number, own: Float64Array, rival: Float64Array }} Margins
 */

export class Duel {
  /** @type {Margins[]} By the number of turns left. */
  tables = [{ lowest: -1, own: Float64Array.of(0, 0.5, 1), rival: Float64Array.of(1, 0.5, 0) }];

  /** @param {import("./turns.js").Turns} turns */
  constructor(turns) {
    this.turns = turns;
  }

  /**
   * The win chance after each score of a turn.
   * @param {number} left The turns after this one.
   * @param {number} margin
   */
  after(left, margin) {
    this.#fill(left, [margin]);
    const next = this.tables[left];
    return this.turns.byScore(1, (score) => next.rival[placeIn(next, score - margin)]);
  }

  /**
   * Solves all that is still unknown of what turns with these margins can lead to.
   * @param {number} left The turns after those.
   * @param {number[]} margins
   */
  #fill(left, margins) {
    const { scores, instantWin, highest } = this.turns;
    const table = (this.tables[left] ??= emptyTable(left, highest));
    const isNeeded = new Uint8Array(table.own.length);
    for (const margin of margins) {
      for (let at = +instantWin; at < scores.length; at++) {
        isNeeded[placeIn(table, scores[at] - margin)] = 1;
      }
    }
    const places = range(isNeeded.length).filter((at) => isNeeded[at] && isNaN(table.own[at]));
    if (!places.length) return;
    const unknown = places.map((place) => table.lowest + place);
    this.#fill(left - 1, unknown);

    // Each is solved for whichever chance is likely to be the smaller.
    const next = this.tables[left - 1];
    const typical = scores.length >> 2;
    /** @param {number} margin */
    const isBehind = (margin) =>
      typical >= +instantWin && next.rival[placeIn(next, scores[typical] - margin)] < 0.5;
    const goal = new Float64Array(scores.length);
    const costs = this.turns.costs(unknown, (margin) => {
      const [chances, sign] = isBehind(margin) ? [next.rival, -1] : [next.own, 1];
      for (let at = 0; at < goal.length; at++) {
        goal[at] = sign * chances[placeIn(next, scores[at] - margin)];
      }
      if (instantWin) goal[0] = Math.min(sign, 0);
      return goal;
    });
    places.forEach((place, at) => {
      const small = Math.abs(costs[at]);
      const chances = isBehind(unknown[at]) ? [small, 1 - small] : [1 - small, small];
      [table.own[place], table.rival[place]] = chances;
    });
  }
}

/** @type {(table: Margins, margin: number) => number} */
const placeIn = ({ lowest, own }, margin) => Math.min(Math.max(margin - lowest, 0), own.length - 1);

/**
 * For the margins that the turns left can still undo, and one more at each end.
 * @param {number} left
 * @param {number} highest A turn's highest score.
 */
function emptyTable(left, highest) {
  const own = new Float64Array(left * highest + 3).fill(NaN);
  return { lowest: -1 - (left >> 1) * highest, own, rival: own.slice() };
}
