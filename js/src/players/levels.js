// The scale of levels under one rule set. docs/levels.md specifies its arithmetic.
// A gap is the worth that a choice gives away, and a loss is the sum of a turn's gaps.

import { recent, sum } from "../base/lists.js";
import { FAR, LEVEL_TOLERANCE, MOST_STEPS, TOLERANCE, TOP } from "../generated/levels.js";
import { atLeast } from "../match/spreads.js";

/** @param {number} gap Choices that differ only by rounding are equal. */
const counted = (gap) => (gap > TOLERANCE ? gap : 0);

/**
 * `exp(-sharpness * gap)`, in plain arithmetic, since each platform rounds `exp` in its own way.
 * @type {(gap: number, sharpness: number) => number}
 */
function weightOf(gap, sharpness) {
  if (!gap) return 1;
  if (gap * sharpness >= FAR) return 0;
  const x = (gap * sharpness) / 1024;
  let power = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24 + x * (1 / 120 + x / 720)))));
  for (let squarings = 10; squarings--;) power *= power;
  return 1 / power;
}

/**
 * The gap of each choice, from their worths, negated.
 * @param {number[]} costs
 */
export const gapsOf = (costs) => costs.map((cost) => counted(cost - Math.min(...costs)));

/** @type {(costs: number[], sharpness: number) => number[]} */
export function chancesOf(costs, sharpness) {
  const weights = gapsOf(costs).map((gap) => weightOf(gap, sharpness));
  return weights.map((weight) => weight / sum(weights));
}

export class Scale {
  /** @type {Map<number, number>} */
  #sharpnesses = new Map();

  /** @param {import("../match/dispatch.js").Match} match */
  constructor({ turns, spreads }) {
    const par = spreads.byScore;
    const from = atLeast(par);
    /** For each score, the chance that it beats par, with a tie counting half. */
    this.shares = par.map((chance, at) => from[at] - chance / 2);
    /** A turn that is played to beat par. Its costs are worths, negated. */
    this.toWin = turns.solve(this.shares.map((share) => -share));
    /** The highest share minus random play's. It is 0 where no choice matters. */
    this.edge = counted(this.#meanLoss(0));
  }

  /** @param {number} loss */
  level(loss) {
    return TOP * (1 - loss / this.edge);
  }

  /**
   * Found by the Illinois method, on a scale from 0 to 1 that the level is nearly in proportion to.
   * @param {number} level
   */
  sharpness(level) {
    if (level === TOP) return Infinity;
    if (!level || !this.edge) return 0;
    /** @param {number} part */
    const stretched = (part) => (3 * part) / ((1 - part) * this.edge);
    return recent(this.#sharpnesses, level, () => {
      let [a, missA, b, missB] = [0, -level, 1, TOP - level];
      for (let left = MOST_STEPS; left-- && Math.abs(missB) > LEVEL_TOLERANCE;) {
        const c = b - (b - a) * (missB / (missB - missA));
        const missC = this.level(this.#meanLoss(stretched(c))) - level;
        [a, missA] = missC < 0 === missB < 0 ? [a, missA / 2] : [b, missB];
        [b, missB] = [c, missC];
      }
      return stretched(b);
    });
  }

  /** @param {number} sharpness */
  #meanLoss(sharpness) {
    const { costs, graph } = this.toWin;
    const { firstThrow, firstLink, to, ways, countedWays } = graph;
    const losses = costs.slice();
    costs.forEach((_, node) => {
      let loss = 0;
      let allCounted = 0;
      const throws = gapsOf(this.toWin.throwing(node));
      chancesOf(throws, sharpness).forEach((chance, at) => {
        const thrown = firstThrow[node] + at;
        loss += chance * throws[at] * countedWays[0];
        allCounted += chance * countedWays[thrown];
        for (let link = firstLink[thrown], end = link; link < firstLink[thrown + 1];) {
          let best = 0;
          let total = 0;
          let weights = 0;
          do best = Math.min(best, costs[to[end]]);
          while (!ways[end++]);
          for (; link < end; link++) {
            const gap = counted(costs[to[link]] - best);
            const weight = weightOf(gap, sharpness);
            total += weight * (gap + losses[to[link]]);
            weights += weight;
          }
          loss += (chance * ways[end - 1] * total) / weights;
        }
      });
      losses[node] = loss / allCounted;
    });
    return losses[losses.length - 1];
  }
}
