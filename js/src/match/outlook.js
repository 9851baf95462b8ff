// One turn, solved for the highest win chance. Its costs are win chances, negated.

import { tieBound } from "../solver/ranking.js";
/** @import { Solution } from "../solver/solver.js" */

export class Outlook {
  /** @type {Solution[] | undefined} */
  extremes;

  /**
   * @param {import("./dispatch.js").Match} match
   * @param {import("../rules/standings.js").Situation} situation
   */
  constructor(match, situation) {
    this.turns = match.turns;
    this.exact = match.exactChances(situation);
    this.estimates = this.exact.some(isNaN) ? match.estimatedChances(situation) : null;
    this.toWin = this.solve((place) => Math.min(Math.max(this.estimates?.[place] ?? 0, 0), 1));
  }

  /** @param {(place: number) => number} ifUnknown */
  solve(ifUnknown) {
    return this.turns.solve(this.exact.map((known, at) => -(isNaN(known) ? ifUnknown(at) : known)));
  }

  /**
   * Whether a win chance depends on a score whose worth is estimated.
   * @param {(solution: Solution) => number} chance
   */
  isEstimate(chance) {
    if (!this.estimates) return false;
    this.extremes ??= [this.solve(() => 0), this.solve(() => 1)];
    const [atWorst, atBest] = this.extremes.map(chance);
    return atBest > tieBound(atWorst);
  }
}
