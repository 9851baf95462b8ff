// The scale of levels under one rule set. It follows `_odds/scale.py`, in the Python library.
// A gap is the worth that a choice gives away, and a loss is the sum of a turn's gaps.

import { recent, sum } from "../base/lists.js";
import {
  FAR,
  LEVEL_TOLERANCE,
  MOST_STEPS,
  TOLERANCE,
  TOP,
  WEAK_TO_STRONG,
} from "../generated/levels.js";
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

/**
 * By the Illinois method, between 0 and 1, where the misses have opposite signs.
 * @type {(miss: (part: number) => number, at0: number, at1: number, tolerance: number) => number}
 */
export function rootOf(miss, at0, at1, tolerance) {
  let [a, missA, b, missB] = [0, at0, 1, at1];
  for (let left = MOST_STEPS; left-- && Math.abs(missB) > tolerance;) {
    const c = b - (b - a) * (missB / (missB - missA));
    const missC = miss(c);
    [a, missA] = missC < 0 === missB < 0 ? [a, missA / 2] : [b, missB];
    [b, missB] = [c, missC];
  }
  return b;
}

export class Scale {
  /** @type {number[][] | undefined} */
  #moments;
  /** @type {Map<number, number>} */
  #sharpnesses = new Map();

  /** @param {import("../match/methods.js").Match} match */
  constructor({ turns, spreads }) {
    const par = spreads.byScore;
    const from = atLeast(par);
    /** For each score, the chance that it beats par, with a tie counting half. */
    this.shares = par.map((chance, at) => from[at] - chance / 2);
    /** A turn that is played to beat par. Its costs are worths, negated. */
    this.toWin = turns.solve(this.shares.map((share) => -share));
    /** The highest share minus random play's. It is 0 where no choice matters. */
    this.edge = counted(this.#loss(0).mean);
  }

  /** @param {number} loss */
  level(loss) {
    return TOP * (1 - loss / this.edge);
  }

  /**
   * For ending the turn on a state, instead of making the best of the choices with these costs.
   * @param {number} state
   * @param {number[]} costs
   */
  giveUpGap(state, costs) {
    return counted(this.toWin.stuckAt(state) - Math.min(...costs));
  }

  /** @param {number} level */
  sharpness(level) {
    if (level === TOP) return Infinity;
    if (!level || !this.edge) return 0;
    /** @param {number} part */
    const miss = (part) => this.level(this.#loss(this.stretched(part)).mean) - level;
    const find = () => this.stretched(rootOf(miss, -level, TOP - level, LEVEL_TOLERANCE));
    return recent(this.#sharpnesses, level, find);
  }

  /**
   * From 0 to 1 onto every sharpness, so that the level is nearly in proportion.
   * @param {number} part
   */
  stretched(part) {
    return (3 * part) / ((1 - part) * this.edge);
  }

  /** The mean and the variance of the levels that a turn loses, for CPUs weak to strong. */
  get moments() {
    return (this.#moments ??= WEAK_TO_STRONG.map((part) => {
      const { mean, square } = this.#loss(this.stretched(part));
      return [(mean * TOP) / this.edge, (square - mean ** 2) * (TOP / this.edge) ** 2];
    }));
  }

  /**
   * The mean of a turn's loss, and of its square. A gap adds to the latter its own square, and
   * twice its product with the rest.
   * @param {number} sharpness
   */
  #loss(sharpness) {
    const { costs, graph } = this.toWin;
    const { firstThrow, firstLink, to, ways, countedWays } = graph;
    const [losses, squares, allWays] = [costs.slice(), costs.slice(), countedWays[0]];
    costs.forEach((_, node) => {
      let loss = 0;
      let square = 0;
      let idleGap = 0;
      let allCounted = 0;
      const throws = gapsOf(this.toWin.throwing(node));
      chancesOf(throws, sharpness).forEach((chance, at) => {
        const thrown = firstThrow[node] + at;
        loss += chance * throws[at] * allWays;
        square += chance * throws[at] ** 2 * allWays;
        idleGap += chance * throws[at] * (allWays - countedWays[thrown]);
        allCounted += chance * countedWays[thrown];
        for (let link = firstLink[thrown], end = link; link < firstLink[thrown + 1];) {
          let best = 0;
          let total = 0;
          let squared = 0;
          let weights = 0;
          do best = Math.min(best, costs[to[end]]);
          while (!ways[end++]);
          for (; link < end; link++) {
            const gap = counted(costs[to[link]] - best);
            const weight = weightOf(gap, sharpness);
            total += weight * (gap + losses[to[link]]);
            squared += weight * (gap * (gap + 2 * losses[to[link]]) + squares[to[link]]);
            weights += weight;
          }
          loss += (chance * ways[end - 1] * total) / weights;
          square += (chance * ways[end - 1] * (squared + 2 * throws[at] * total)) / weights;
        }
      });
      losses[node] = loss / allCounted;
      squares[node] = (square + 2 * idleGap * losses[node]) / allCounted;
    });
    return { mean: losses[losses.length - 1], square: squares[squares.length - 1] };
  }
}
