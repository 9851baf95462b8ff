// One roll of one seat on the graph of its board, as every solver of head-to-head play takes it.

import { range } from "../base/lists.js";
import { TIE } from "../generated/versus.js";
/** @import { Graph } from "../solver/graph.js" */

/**
 * The cost of ending on one score against another. A cost is a chance to lose.
 * @type {(mine: number, theirs: number) => number}
 */
export const losing = (mine, theirs) => (Math.sign(mine - theirs) + 1) / 2;

/**
 * Hard's choice: the place of the first cost that differs from the lowest only by rounding.
 * @param {number[]} costs
 */
export function firstBest(costs) {
  const lowest = Math.min(...costs);
  return costs.findIndex((cost) => cost - lowest <= TIE);
}

/**
 * The chance that a throw has a move.
 * @type {(graph: Graph, thrown: number) => number}
 */
export const hitOf = ({ stuckWays, countedWays }, thrown) =>
  (countedWays[thrown] - stuckWays[thrown]) / countedWays[thrown];

/**
 * A node's throws, all the dice first.
 * @param {Graph} graph
 * @param {number} node
 * @param {boolean} mustTry Whether one that no roll can answer is barred while another can be.
 */
export function throwsOf(graph, node, mustTry) {
  const first = graph.firstThrow[node];
  const all = range(graph.firstThrow[node + 1] - first).map((at) => first + at);
  const live = mustTry ? all.filter((thrown) => hitOf(graph, thrown)) : [];
  return live.length ? live : all;
}

/**
 * Those rolls of a throw that have a move: the chance of each, and the nodes that it can lead to.
 * @type {(graph: Graph, thrown: number) => { chance: number, offered: number[] }[]}
 */
export function rollsOf({ firstLink, to, ways, countedWays }, thrown) {
  const rolls = [];
  let offered = [];
  for (let link = firstLink[thrown]; link < firstLink[thrown + 1]; link++) {
    offered.push(to[link]);
    if (!ways[link]) continue;
    rolls.push({ chance: ways[link] / countedWays[thrown], offered });
    offered = [];
  }
  return rolls;
}

/**
 * The cost after the best move, added up over the rolls of a throw that have one, by their chances.
 * @param {Graph} graph
 * @param {number} thrown
 * @param {Float64Array} costs
 * @param {number} row Where the cost of moving to each node begins.
 */
export function moving({ firstLink, to, ways, countedWays }, thrown, costs, row = 0) {
  let total = 0;
  let best = Infinity;
  for (let link = firstLink[thrown], end = firstLink[thrown + 1]; link < end; link++) {
    const cost = costs[row + to[link]];
    if (cost < best) best = cost;
    if (ways[link] > 0) {
      total += best * ways[link];
      best = Infinity;
    }
  }
  return total / countedWays[thrown];
}
