// Two Hard seats under an ending, exactly. What matters is how far each has to go to the ending's
// total: `a` for the first, and `b` for the second. `_match/duel_to_total.py` derives the recurrence.

import { cached, sum } from "../base/lists.js";

export const MAX_TO_GO = 256;
const MOST_TRIES = 50;
const STILL = 1e-13;
const SEATS = [0, 1];
const WINS = [[1, 0], [0, 1]]; // prettier-ignore

/** @typedef {number[]} Shares Both seats' win chances. */

/** @type {(chance: (seatToPlay: number, winner: number) => number) => Shares[]} */
const forBoth = (chance) => SEATS.map((seat) => SEATS.map((one) => chance(seat, one)));

export class DuelToTotal {
  /** @type {Map<number, Shares[]>} */
  pairs = new Map();
  /** @type {Map<number, number>} */
  lastTurns = new Map();

  /** @param {import("./turns.js").Turns} turns */
  constructor(turns) {
    this.turns = turns;
  }

  /**
   * For each score of a seat's turn.
   * @param {number} seat
   * @param {number} a
   * @param {number} b
   * @param {Shares} [ifNothing] What a score of 0 leads to, while this pair is being solved.
   * @returns {Shares[]}
   */
  after(seat, a, b, ifNothing) {
    return this.turns.byScore(WINS[seat], (score) => {
      if (!score && ifNothing) return ifNothing;
      if (seat) return score < b ? this.before(a, b - score)[0] : WINS[0];
      return score < a ? this.before(a - score, b)[1] : this.lastTurn(b - a + score);
    });
  }

  /** @param {number} need The second seat's score that ties. */
  lastTurn(need) {
    const { turns } = this;
    const first = cached(this.lastTurns, turns.kindOf(need), () =>
      turns.cost(turns.byScore(0, (score) => (Math.sign(score - need) + 1) / 2)),
    );
    return [first, 1 - first];
  }

  /**
   * Before each seat's turn. A score of 0 leads back to the same pair, so this is a fixed point:
   * guess it, find the best play for the guess, solve that play's two equations, and repeat.
   * @param {number} a
   * @param {number} b
   * @returns {Shares[]}
   */
  before(a, b) {
    return cached(this.pairs, a * (MAX_TO_GO + 1) + b, () => {
      const after = SEATS.map((seat) => this.after(seat, a, b, WINS[0]));
      let guess = this.guess(a, b);
      for (let tries = 1; ; tries++) {
        const plays = SEATS.map((seat) => this.play(seat, after[seat], guess[1 - seat]));
        const found = forBoth((seat, one) => {
          const [own, next] = [plays[seat], plays[1 - seat]];
          return (own.rest[one] + own.again * next.rest[one]) / (1 - own.again * next.again);
        });
        const earlier = guess.flat();
        const isStill = found.flat().every((now, at) => Math.abs(now - earlier[at]) <= STILL * now);
        if (isStill || this.turns.instantWin || tries === MOST_TRIES) return found;
        guess = found;
      }
    });
  }

  /**
   * Carries on the slopes of the neighbouring pairs.
   * @param {number} a
   * @param {number} b
   */
  guess(a, b) {
    if (a === 1 || b === 1) return forBoth(() => 0.5);
    const [left, below] = [this.before(a - 1, b), this.before(a, b - 1)];
    const corner = this.before(a - 1, b - 1);
    return forBoth((seat, one) => left[seat][one] + below[seat][one] - corner[seat][one]);
  }

  /**
   * In a seat's best play, the chance that the pair stays as it is, and the shares from the rest.
   * @param {number} seat
   * @param {Shares[]} after
   * @param {Shares} ifNothing
   */
  play(seat, after, ifNothing) {
    if (!this.turns.instantWin) after[0] = ifNothing;
    const chances = this.turns.bestPlay(after.map((shares) => shares[seat]));
    const again = this.turns.instantWin ? 0 : chances[0];
    chances[0] -= again;
    return { again, rest: SEATS.map((one) => sum(chances.map((p, at) => p * after[at][one]))) };
  }
}
