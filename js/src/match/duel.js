// Two Hard seats over a set number of rounds, exactly.
// Only the margin matters: how far the rival's total is above that of the seat to play.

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
   * Both seats' win chances after each score of a turn.
   * @param {number} left The turns after this one.
   * @param {number} margin
   */
  after(left, margin) {
    const { scores, instantWin } = this.turns;
    const next = (this.tables[left] ??= this.emptyTable(left));
    const own = instantWin ? [1] : [];
    const rival = instantWin ? [0] : [];
    for (let at = own.length; at < scores.length; at++) {
      const place = Math.min(Math.max(scores[at] - margin - next.lowest, 0), next.own.length - 1);
      if (Number.isNaN(next.own[place])) this.solve(left, place);
      own.push(next.rival[place]);
      rival.push(next.own[place]);
    }
    return { own, rival };
  }

  /**
   * For the margins that the turns left can still undo, and one more at each end.
   * @param {number} left
   */
  emptyTable(left) {
    const own = new Float64Array(left * this.turns.highest + 3).fill(NaN);
    return { lowest: -1 - (left >> 1) * this.turns.highest, own, rival: own.slice() };
  }

  /**
   * Fills one place of a table, by solving for whichever chance is likely to be the smaller.
   * @param {number} left
   * @param {number} place
   */
  solve(left, place) {
    const table = this.tables[left];
    const { own, rival } = this.after(left - 1, table.lowest + place);
    const isBehind = own[own.length >> 2] < 0.5;
    const small = Math.abs(this.turns.cost(isBehind ? own.map((chance) => -chance) : rival));
    table.own[place] = isBehind ? small : 1 - small;
    table.rival[place] = isBehind ? 1 - small : small;
  }
}
