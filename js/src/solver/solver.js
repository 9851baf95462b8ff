// The best play of a turn for any goal. A goal is a cost for each of the graph's scores.
//   cost(node) = min over throws of the mean over rolls of
//                min over successors of cost(successor), or the goal's cost if there is none

import { buildGraph } from "./graph.js";
import { zeros } from "../base/lists.js";
import { tieBound } from "./ranking.js";
/** @import { Table } from "../rules/table.js" */

/** @typedef {ArrayLike<number>} Goal */

/** A goal solved: the cost of each node and of each throw. The last node is the turn's start. */
export class Solution {
  /** @param {import("./graph.js").Graph} graph */
  constructor(graph) {
    this.graph = graph;
    this.goal = new Float64Array(graph.scores.length);
    this.costs = new Float64Array(graph.places.length);
    this.throwCosts = new Float64Array(graph.stuckWays.length);
  }

  /** @param {Goal} wanted */
  solve(wanted) {
    const { places, firstThrow, firstLink, to, ways, stuckWays, countedWays } = this.graph;
    const { goal, costs, throwCosts } = this;
    goal.set(wanted);
    for (let node = 0, thrown = 0, link = 0; node < costs.length; node++) {
      let lowest = Infinity;
      for (const end = firstThrow[node + 1]; thrown < end; thrown++) {
        let total = goal[places[node]] * stuckWays[thrown];
        let best = Infinity;
        for (const end = firstLink[thrown + 1]; link < end; link++) {
          const cost = costs[to[link]];
          if (cost < best) best = cost;
          if (ways[link] > 0) {
            total += best * ways[link];
            best = Infinity;
          }
        }
        total = throwCosts[thrown] = total / countedWays[thrown];
        if (total < lowest) lowest = total;
      }
      costs[node] = lowest;
    }
    return this;
  }

  /**
   * The cost before a roll.
   * @param {number} state
   */
  at(state) {
    return this.costs[this.graph.nodes[state]];
  }

  /**
   * The cost of throwing these dice once, and then playing on.
   * @param {Table} table
   * @param {number} state
   * @param {number} dice
   */
  throwing(table, state, dice) {
    const stuck = this.goal[this.graph.places[this.graph.nodes[state]]];
    return table.mean(dice, (outcome) => {
      const costs = table.successors(state, outcome).map((after) => this.at(after));
      return costs.length ? Math.min(...costs) : stuck;
    });
  }

  /**
   * The chance that this play ends on each score. Another solution settles its equal choices.
   * @param {Solution} ties
   */
  distribution(ties) {
    const { places, firstThrow, firstLink, to, ways, stuckWays, countedWays } = this.graph;
    const ended = zeros(this.goal.length);
    const reached = new Float64Array(places.length).fill(1, -1);
    for (let node = places.length - 1; node >= 0; node--) {
      if (!reached[node]) continue;
      const first = firstThrow[node];
      const thrown = better(first, firstThrow[node + 1] - 1, this.throwCosts, ties.throwCosts);
      const eachWay = reached[node] / countedWays[thrown];
      ended[places[node]] += eachWay * stuckWays[thrown];
      for (let link = firstLink[thrown], best = -1; link < firstLink[thrown + 1]; link++) {
        best = best < 0 ? to[link] : better(best, to[link], this.costs, ties.costs);
        if (ways[link] > 0) {
          reached[best] += eachWay * ways[link];
          best = -1;
        }
      }
    }
    return ended;
  }
}

/**
 * The one of two choices that `ranked` would put first, found without making any list.
 * @param {number} first
 * @param {number} second
 * @param {Float64Array} costs
 * @param {Float64Array} ties
 */
function better(first, second, costs, ties) {
  if (costs[second] > tieBound(costs[first])) return first;
  const isBetter = costs[first] > tieBound(costs[second]) || ties[first] > tieBound(ties[second]);
  return isBetter ? second : first;
}

export class Solver {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.graph = buildGraph(table);
    this.scores = this.graph.scores;
    this.scratch = new Solution(this.graph);
    this.lowestScore = this.solve(this.scores);
    this.toShut = this.solve(this.scores.map((score) => (score ? 0 : -1)));
  }

  /** @param {Goal} goal */
  solve(goal) {
    return new Solution(this.graph).solve(goal);
  }

  /**
   * The cost of a whole turn.
   * @param {Goal} goal
   */
  cost(goal) {
    return this.scratch.solve(goal).at(this.table.start);
  }

  /**
   * The chance of each score, in the best play for what the scores are worth.
   * @param {number[]} worth
   */
  bestPlay(worth) {
    return this.scratch.solve(worth.map((value) => -value)).distribution(this.lowestScore);
  }
}
