// One turn, solved for the highest win chance. Its costs are win chances, negated.

import { tieBound } from "../solver/ranking.js";
/** @import { Solution } from "../solver/solver.js" */

export class Outlook {
  /** @type {Solution[] | undefined} */
  #extremes;

  /**
   * @param {import("./turns.js").Turns} turns
   * @param {import("./methods.js").Worth} worth
   */
  constructor(turns, { chances, exact }) {
    this.turns = turns;
    this.exact = exact;
    this.toWin = turns.solve(chances.map((chance) => -chance));
  }

  /**
   * Whether a win chance depends on a score whose worth is estimated.
   * @param {(solution: Solution) => number} chance
   */
  isEstimate(chance) {
    if (!this.exact.some(isNaN)) return false;
    this.#extremes ??= [0, 1].map((ifUnknown) =>
      this.turns.solve(this.exact.map((known) => -(isNaN(known) ? ifUnknown : known))),
    );
    const [atWorst, atBest] = this.#extremes.map(chance);
    return atBest > tieBound(atWorst);
  }
}
