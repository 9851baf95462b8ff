// The best play of a turn for any goal. A goal is a cost for each of the graph's scores.
//   cost(node) = min over throws of the mean over rolls of
//                min over successors of cost(successor), or the goal's cost if there is none

import { buildGraph } from "./graph.js";
import { LANES, lanesFor } from "./lanes.js";
import { zeros } from "../base/lists.js";
import { tieBound } from "./ranking.js";
/** @import { Table } from "../rules/table.js" */

/** @typedef {ArrayLike<number>} Goal */

/** A goal solved: the cost of each node and of each throw. The last node is the turn's start. */
export class Solution {
  /** @type {{ throws: Int32Array, to: Int32Array } | undefined} */
  #preferences;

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
    this.#preferences = undefined;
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
   * The cost of ending the turn on a state.
   * @param {number} state
   */
  stuckAt(state) {
    return this.goal[this.graph.places[this.graph.nodes[state]]];
  }

  /**
   * The cost of each of a node's throws, made once. After a roll that changes nothing, the dice are
   * chosen anew.
   * @param {number} node
   */
  throwing(node) {
    const { firstThrow, countedWays } = this.graph;
    const costs = [];
    for (let thrown = firstThrow[node]; thrown < firstThrow[node + 1]; thrown++) {
      // Every roll counts on the first node, the shut box.
      const share = countedWays[thrown] / countedWays[0];
      costs.push(share * this.throwCosts[thrown] + (1 - share) * this.costs[node]);
    }
    return costs;
  }

  /**
   * How this solution settles another's equal choices: each node's better throw, and the graph's
   * `to` with each roll's links in the order that `ranked` gives them.
   */
  get preferences() {
    if (this.#preferences) return this.#preferences;
    const { costs, throwCosts } = this;
    const { firstThrow, ways } = this.graph;
    const throws = firstThrow.slice(0, -1).map((first, node) => {
      const last = firstThrow[node + 1] - 1;
      return throwCosts[first] > tieBound(throwCosts[last]) ? last : first;
    });
    const to = this.graph.to.slice();
    for (let link = 1; link < to.length; link++) {
      const node = to[link];
      let at = link;
      for (; at && !ways[at - 1] && costs[to[at - 1]] > tieBound(costs[node]); at--) {
        to[at] = to[at - 1];
      }
      to[at] = node;
    }
    return (this.#preferences = { throws, to });
  }

  /**
   * The chance that this play ends on each score. Another solution settles its equal choices.
   * @param {Solution} ties
   */
  distribution(ties) {
    const { places, firstThrow, firstLink, ways, stuckWays, countedWays } = this.graph;
    const { costs, throwCosts } = this;
    const { throws, to } = ties.preferences;
    const ended = zeros(this.goal.length);
    const reached = new Float64Array(places.length).fill(1, -1);
    for (let node = places.length - 1; node >= 0; node--) {
      if (!reached[node]) continue;
      const other = firstThrow[node] + firstThrow[node + 1] - 1 - throws[node];
      const thrown = throwCosts[throws[node]] > tieBound(costs[node]) ? other : throws[node];
      const eachWay = reached[node] / countedWays[thrown];
      ended[places[node]] += eachWay * stuckWays[thrown];
      for (let link = firstLink[thrown]; link < firstLink[thrown + 1]; link++) {
        let chosen = link;
        let best = costs[to[link]];
        while (!ways[link]) best = Math.min(best, costs[to[++link]]);
        while (costs[to[chosen]] > tieBound(best)) chosen++;
        reached[to[chosen]] += eachWay * ways[link];
      }
    }
    return ended;
  }
}

export class Solver {
  /** @type {import("./lanes.js").Lanes | null | undefined} */
  #lanes;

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
   * The cost of a whole turn, for each of many goals.
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item) => Goal} goalOf It is copied at once, and must not solve many goals itself.
   */
  costs(items, goalOf) {
    const lanes = this.#lanesFor(items);
    if (!lanes) return items.map((item) => this.scratch.solve(goalOf(item)).at(this.table.start));
    return inBatches(lanes, items, goalOf, (batch) => batch.map((_, lane) => lanes.costs[lane]));
  }

  /**
   * What `read` makes of the chance of each score, in the best play for each of many goals.
   * @template Item, Result
   * @param {Item[]} items
   * @param {(item: Item) => Goal} goalOf As for `costs`.
   * @param {(chances: ArrayLike<number>, item: Item) => Result} read The chances last for the call.
   * @param {(item: Item) => number} floorOf The place of the lowest score that `read` looks at.
   */
  bestPlays(items, goalOf, read, floorOf = () => 0) {
    const lanes = this.#lanesFor(items);
    if (!lanes) {
      return items.map((item) =>
        read(this.scratch.solve(goalOf(item)).distribution(this.lowestScore), item),
      );
    }
    return inBatches(lanes, items, goalOf, (batch) => {
      lanes.play(Math.min(...batch.map(floorOf)));
      return batch.map((item, lane) => read(lanes.chances[lane], item));
    });
  }

  /** @param {unknown[]} items */
  #lanesFor(items) {
    if (this.#lanes === undefined && items.length) this.#lanes = lanesFor(this.lowestScore);
    return this.#lanes;
  }
}

/**
 * Solves as many goals at a time as there are lanes. Spare lanes solve their last goals again.
 * @template Item, Result
 * @param {import("./lanes.js").Lanes} lanes
 * @param {Item[]} items
 * @param {(item: Item) => Goal} goalOf
 * @param {(batch: Item[]) => Result[]} read
 */
function inBatches(lanes, items, goalOf, read) {
  const results = [];
  for (let first = 0; first < items.length; first += LANES) {
    const batch = items.slice(first, first + LANES);
    batch.forEach((item, lane) => lanes.setGoal(lane, goalOf(item)));
    lanes.solve();
    results.push(...read(batch));
  }
  return results;
}
