// The totals of turns that are all played alike, and a share of first place among them.

import { ascending, cached, zeros } from "../base/lists.js";

export const MOST_PAIRS = 2 ** 20;
const GRID = 256;

/**
 * The chances of some totals, ascending. They fall short of 1 if instant wins are left out.
 * @typedef {{ totals: number[], chances: number[], isOnGrid?: boolean }} Spread
 */

export class Spreads {
  /**
   * @param {import("./turns.js").Turns} turns
   * @param {number[]} byScore The chance that a turn ends on each score.
   */
  constructor(turns, byScore) {
    const chances = [...byScore];
    this.byScore = byScore;
    this.instantWin = turns.instantWin ? chances[0] : 0;
    chances[0] -= this.instantWin;
    this.turn = spreadOf(turns.scores, chances);
    this.known = new Map([spreadOf([0], [1]), this.turn].entries());
  }

  /**
   * The total of several turns. Where there are very many totals, they are put on a grid.
   * @param {number} count
   * @returns {Spread}
   */
  of(count) {
    return cached(this.known, count, () => {
      const first = this.of(count >> 1);
      const rest = this.of((count + 1) >> 1);
      if ((this.turn.totals.at(-1) ?? 0) * count <= 2 ** 16) {
        const chances = convolved(byPoint(first), byPoint(rest));
        return spreadOf([...chances.keys()], chances);
      }
      if (
        first.isOnGrid ||
        rest.isOnGrid ||
        first.totals.length * rest.totals.length > MOST_PAIRS
      ) {
        return onGrid(everyPair(onGrid(first), onGrid(rest)));
      }
      const both = everyPair(first, rest);
      return both.totals.length > 4096 ? onGrid(both) : both;
    });
  }
}

/** @type {(totals: number[], chances: number[]) => Spread} */
const spreadOf = (totals, chances) => ({
  totals: totals.filter((_, place) => chances[place] > 0),
  chances: chances.filter((chance) => chance > 0),
});

/** @param {Spread} spread */
function byPoint({ totals, chances }) {
  const points = zeros((totals.at(-1) ?? 0) + 1);
  totals.forEach((total, place) => (points[total] = chances[place]));
  return points;
}

/** @type {(first: number[], second: number[]) => number[]} */
export function convolved(first, second) {
  const sums = zeros(first.length + second.length - 1);
  first.forEach((chance, total) => {
    for (let more = 0; chance && more < second.length; more++)
      sums[total + more] += chance * second[more];
  });
  return sums;
}

/** @type {(first: Spread, second: Spread) => Spread} */
function everyPair(first, second) {
  const sums = new Map();
  first.totals.forEach((total, i) =>
    second.totals.forEach((more, j) =>
      sums.set(total + more, (sums.get(total + more) ?? 0) + first.chances[i] * second.chances[j]),
    ),
  );
  const totals = ascending(sums.keys());
  return { totals, chances: totals.map((total) => sums.get(total)) };
}

/**
 * Merges neighbouring totals into their means, in groups of about equal chance.
 * @param {Spread} spread
 * @returns {Spread}
 */
export function onGrid(spread) {
  if (spread.totals.length <= GRID) return { ...spread, isOnGrid: true };
  const chances = zeros(GRID + 1);
  const weighted = zeros(GRID + 1);
  const left = atLeast(spread.chances);
  spread.chances.forEach((chance, place) => {
    const group = Math.floor(GRID * (1 - left[place] / left[0]));
    chances[group] += chance;
    weighted[group] += chance * spread.totals[place];
  });
  const means = weighted.map((total, group) => total / chances[group]);
  return { ...spreadOf(means, chances), isOnGrid: true };
}

/**
 * The chance of each total or a higher one, and then 0.
 * @param {number[]} chances
 */
export function atLeast(chances) {
  const sums = [...chances, 0];
  for (let place = chances.length; place--;) sums[place] += sums[place + 1];
  return sums;
}

/**
 * The expected share of first place. A tie with k rivals is worth 1 / (k + 1).
 * @param {number[][]} rivals The chances that each is beaten, and that it is level.
 */
export function shareOfFirst(rivals) {
  const byTies = rivals.reduce(convolved, [1]);
  return byTies.reduce((share, chance, ties) => share + chance / (ties + 1), 0);
}
