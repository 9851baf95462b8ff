// Two Hard seats under an ending, exactly. What matters is how far each has to go to the ending's
// total: `a` for the first, and `b` for the second. `duel_to_total.py` derives the recurrence.

import { range } from "../base/lists.js";
import { MAX_TO_GO } from "../generated/limits.js";

const SEATS = [0, 1];
const WINS = [[1, 0], [0, 1]]; // prettier-ignore

/** @typedef {number[]} Shares Both seats' win chances. */

/**
 * A pair that is being solved.
 * @typedef {object} Pair
 * @property {number} key
 * @property {Shares[][]} after For each seat, what each score leads to.
 * @property {Shares[]} guess
 */

/** @type {(a: number, b: number) => number} */
const pairKey = (a, b) => a * (MAX_TO_GO + 1) + b;

/** @type {(chance: (seatToPlay: number, winner: number) => number) => Shares[]} */
const forBoth = (chance) => SEATS.map((seat) => SEATS.map((one) => chance(seat, one)));

export class DuelToTotal {
  /** @type {Map<number, Shares[]>} Before each seat's turn. */
  #pairs = new Map();
  /** @type {Map<number, Shares>} By the kind of score that the second seat needs. */
  #lastTurns = new Map();

  /** @param {import("./turns.js").Turns} turns */
  constructor(turns) {
    this.turns = turns;
  }

  /**
   * For each score of a seat's turn.
   * @param {number} seat
   * @param {number} a
   * @param {number} b
   */
  after(seat, a, b) {
    // A pair leads only to pairs with less to go in all, so each diagonal is solved together.
    for (let both = 2; both <= a + b; both++) {
      const firsts = range(a + 1).filter((one) => one && one < both && both - one <= b);
      const unknown = firsts.filter((one) => !this.#before(one, both - one));
      this.#solveLastTurns(unknown.map((one) => [one, both - one]));
      this.#solve(unknown.map((one) => this.#pair(one, both - one)));
    }
    return this.#after(seat, a, b);
  }

  /**
   * @param {number} seat
   * @param {number} a
   * @param {number} b
   * @param {Shares} [ifNothing] What a score of 0 leads to, while this pair is being solved.
   * @returns {Shares[]}
   */
  #after(seat, a, b, ifNothing) {
    return this.turns.byScore(WINS[seat], (score) => {
      if (!score && ifNothing) return ifNothing;
      if (seat) return score < b ? this.#before(a, b - score)[0] : WINS[0];
      if (score < a) return this.#before(a - score, b)[1];
      return /** @type {Shares} */ (this.#lastTurns.get(this.turns.kindOf(b - a + score)));
    });
  }

  /**
   * Undefined until the pair is solved.
   * @param {number} a
   * @param {number} b
   */
  #before(a, b) {
    return /** @type {Shares[]} */ (this.#pairs.get(pairKey(a, b)));
  }

  /**
   * The second seat's turn, after each score with which the first reaches the total.
   * @param {number[][]} pairs
   */
  #solveLastTurns(pairs) {
    const { turns } = this;
    /** @type {Map<number, number>} For each kind, a score that would tie. */
    const byKind = new Map();
    for (const [a, b] of pairs) {
      for (const score of turns.scores) {
        if (score >= a) byKind.set(turns.kindOf(b - a + score), b - a + score);
      }
    }
    const unknown = [...byKind].filter(([kind]) => !this.#lastTurns.has(kind));
    const costs = turns.costs(unknown, ([, need]) =>
      turns.byScore(0, (score) => (Math.sign(score - need) + 1) / 2),
    );
    costs.forEach((first, at) => this.#lastTurns.set(unknown[at][0], [first, 1 - first]));
  }

  /**
   * Its first guess carries on the slopes of the neighbouring pairs.
   * @param {number} a
   * @param {number} b
   * @returns {Pair}
   */
  #pair(a, b) {
    const left = this.#before(a - 1, b);
    const below = this.#before(a, b - 1);
    const corner = this.#before(a - 1, b - 1);
    const guess = forBoth((seat, one) =>
      corner ? left[seat][one] + below[seat][one] - corner[seat][one] : 0.5,
    );
    const after = SEATS.map((seat) => this.#after(seat, a, b, WINS[0]));
    return { key: pairKey(a, b), after, guess };
  }

  /**
   * A score of 0 leads back to the same pair, so each is a fixed point: guess it, find the best
   * play for the guess, solve that play's two equations, and repeat.
   * @param {Pair[]} pairs
   */
  #solve(pairs) {
    const mostTries = 50;
    const still = 1e-13;
    for (let tries = 1; pairs.length; tries++) {
      const plays = SEATS.map((seat) => this.#plays(seat, pairs));
      pairs = pairs.filter((pair, at) => {
        const earlier = pair.guess;
        const found = (pair.guess = forBoth((seat, one) => {
          const own = plays[seat][at];
          const next = plays[1 - seat][at];
          return (own.rest[one] + own.again * next.rest[one]) / (1 - own.again * next.again);
        }));
        const isStill = found.every((shares, seat) =>
          shares.every((now, one) => Math.abs(now - earlier[seat][one]) <= still * now),
        );
        const isDone = isStill || this.turns.instantWin || tries === mostTries;
        if (isDone) this.#pairs.set(pair.key, found);
        return !isDone;
      });
    }
  }

  /**
   * In a seat's best play, the chance that each pair stays as it is, and the shares from the rest.
   * @param {number} seat
   * @param {Pair[]} pairs
   */
  #plays(seat, pairs) {
    const { instantWin, scores } = this.turns;
    const goal = new Float64Array(scores.length);
    /** @param {Pair} pair */
    function goalOf({ after, guess }) {
      for (let at = 0; at < goal.length; at++) goal[at] = -after[seat][at][seat];
      if (!instantWin) goal[0] = -guess[1 - seat][seat];
      return goal;
    }
    return this.turns.bestPlays(pairs, goalOf, (chances, { after }) => {
      const rest = SEATS.map((one) => {
        let share = 0;
        for (let at = +!instantWin; at < goal.length; at++)
          share += chances[at] * after[seat][at][one];
        return share;
      });
      return { again: instantWin ? 0 : chances[0], rest };
    });
  }
}
