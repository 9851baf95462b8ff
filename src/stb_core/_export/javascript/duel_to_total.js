// Two Hard seats under an ending, exactly. What matters is how far each has to go to the ending's
// total: `a` for the first, and `b` for the second. `_match/duel_to_total.py` derives the recurrence.

import { cached, sum } from "./lists.js";

export const MAX_TO_GO = 256;
const SEATS = [0, 1];
const WINS = [[1, 0], [0, 1]]; // prettier-ignore

/** @typedef {number[]} Shares Both seats' win chances. */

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
      const loops = +!this.turns.instantWin;
      const after = SEATS.map((seat) => this.after(seat, a, b, WINS[0]));
      let guess = [after[1][1], after[0][1]];
      for (let tries = 1; ; tries++) {
        const turns = SEATS.map((seat) => {
          if (loops) after[seat][0] = guess[1 - seat];
          const play = this.turns.bestPlay(after[seat].map((shares) => shares[seat]));
          const again = loops * play[0];
          play[0] -= again;
          return {
            again,
            rest: SEATS.map((one) => sum(play.map((p, at) => p * after[seat][at][one]))),
          };
        });
        const found = turns.map(({ again, rest }, seat) => {
          const next = turns[1 - seat];
          return SEATS.map(
            (one) => (rest[one] + again * next.rest[one]) / (1 - again * next.again),
          );
        });
        const earlier = guess.flat();
        const isStill = found.flat().every((now, at) => Math.abs(now - earlier[at]) <= 1e-13 * now);
        if (isStill || !loops || tries === 50) return found;
        guess = found;
      }
    });
  }
}
