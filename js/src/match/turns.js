// What a match needs to know of a turn. Whatever depends on its result is a list, by score.

import { range } from "../base/lists.js";
import { Solver } from "../solver/solver.js";
import { LEAST_GOAL_WORK } from "../generated/limits.js";

export class Turns extends Solver {
  /** @type {number[] | undefined} */
  #lowestScoreChances;

  /** @param {import("../rules/table.js").Table} table */
  constructor(table) {
    super(table);
    this.highest = this.scores[this.scores.length - 1];
    /** Whether the first score, which is 0, wins at once. */
    this.instantWin = table.settings.instantWin;
    /** The work of solving one goal, as the library's limits count it. */
    this.goalWork = Math.max(this.graph.to.length, LEAST_GOAL_WORK);
    this.shutChance = -this.toShut.at(table.start);

    // The lowest and the highest score that some play can end on without winning at once.
    const { places, firstThrow, firstLink, to, stuckWays } = this.graph;
    const isReached = new Uint8Array(places.length).fill(1, -1);
    this.worst = 0;
    this.best = Infinity;
    for (const node of range(places.length).reverse()) {
      if (!isReached[node]) continue;
      const first = firstThrow[node];
      const end = firstThrow[node + 1];
      const score = this.scores[places[node]];
      for (let link = firstLink[first]; link < firstLink[end]; link++) isReached[to[link]] = 1;
      if (!stuckWays[first] && !stuckWays[end - 1]) continue;
      this.worst = Math.max(this.worst, score);
      if (score || !this.instantWin) this.best = Math.min(this.best, score);
    }
    this.best = Math.min(this.best, this.worst);
  }

  get lowestScoreChances() {
    return (this.#lowestScoreChances ??= this.lowestScore.distribution(this.lowestScore));
  }

  /**
   * What each score is worth: `atOnce` if it wins at once, and otherwise what `worth` says.
   * @template T
   * @param {T} atOnce
   * @param {(score: number, place: number) => T} worth
   */
  byScore(atOnce, worth) {
    return this.scores.map((score, at) => (score || !this.instantWin ? worth(score, at) : atOnce));
  }

  /**
   * The same number for all needs that the same scores beat and tie. It is odd if one ties.
   * @param {number} need
   */
  kindOf(need) {
    const below = countBelow(this.scores, need);
    return 2 * below + +(this.scores[below] === need);
  }
}

/**
 * How many of some ascending numbers are less than a bound.
 * @param {number[]} numbers
 * @param {number} bound
 */
export function countBelow(numbers, bound) {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * How many turns a seat has after the present one, over a set number of rounds.
 * @param {import("../rules/standings.js").Situation} situation
 * @param {number} other
 */
export const turnsToCome = ({ roundsLeft, seat }, other) => roundsLeft + +(other > seat);
