// Best play for two seats, where the dice pass after each roll. A cost is a chance to lose.
//
//   cost(mine, theirs) = min over throws of the mean over rolls of
//                        min over moves of 1 - cost(theirs, mine - move), or the cost of a miss
//
// A miss that passes the dice leads back to the same pair of boards. That is two linear equations
// for each pair of throws, so nothing is iterated, and rounding is the only error.

import { hitOf, losing, moving, throwsOf } from "./rolls.js";
/** @import { Graph } from "../solver/graph.js" */
/** @import { Form } from "./forms.js" */

/**
 * The win chance of the seat about to roll, by the masks of the two boards. Neither is shut.
 * @typedef {(mine: number, theirs: number, hasRivalEnded: boolean) => number} Rolling
 */

/** @type {(form: Form) => Rolling} */
export function solveShared({ players }) {
  const { graph } = players.match.turns;
  // The win chance of the seat that rolls next is the cost of moving there.
  const wins = new Float64Array(graph.places.length);
  for (let node = 1; node < wins.length; node++) {
    for (const thrown of throwsOf(graph, node, false))
      wins[node] = Math.max(wins[node], hitOf(graph, thrown) - moving(graph, thrown, wins));
  }
  return (mine) => wins[graph.nodes[mine]];
}

/** @type {(form: Form) => Rolling} */
export function solveFreeze({ players }) {
  const { turns } = players.match;
  const { graph, scores } = turns;
  const { nodes, places, firstThrow } = graph;
  const count = places.length;
  const misses = graph.stuckWays.map((_, thrown) => 1 - hitOf(graph, thrown));
  /** Once the rival has ended: the cost of each node, by the place of the rival's score. */
  const alone = scores.map((theirs) =>
    turns.scratch.solve(scores.map((mine) => losing(mine, theirs))).costs.slice(),
  );
  const wins = pairTable(graph);

  /** @type {(mine: number, theirs: number) => void} */
  function solve(mine, theirs) {
    const missed = 1 - alone[places[mine]][theirs];
    let lowest = Infinity;
    for (let thrown = firstThrow[mine]; thrown < firstThrow[mine + 1]; thrown++) {
      const cost = moving(graph, thrown, wins, theirs * count) + misses[thrown] * missed;
      if (cost < lowest) lowest = cost;
    }
    wins[mine * count + theirs] = 1 - lowest;
  }

  forEachPair(count, (first, second) => {
    solve(first, second);
    solve(second, first);
  });
  return (mine, theirs, hasRivalEnded) =>
    hasRivalEnded
      ? 1 - alone[places[nodes[theirs]]][nodes[mine]]
      : wins[nodes[mine] * count + nodes[theirs]];
}

/** @type {(form: Form) => Rolling} */
export function solveRace({ players, mustTry }) {
  const { graph } = players.match.turns;
  const { nodes, places } = graph;
  const count = places.length;
  const hits = graph.stuckWays.map((_, thrown) => hitOf(graph, thrown));
  const firstThrows = places.map((_, node) => Math.min(...throwsOf(graph, node, mustTry)));
  const lastThrows = places.map((_, node) => Math.max(...throwsOf(graph, node, mustTry)));
  const wins = pairTable(graph);
  /** What `moving` gives for the throws of the pair in hand. */
  const moved = new Float64Array(hits.length);

  /** @type {(mine: number, theirs: number) => void} */
  function findMoved(mine, theirs) {
    for (let thrown = firstThrows[mine]; thrown <= lastThrows[mine]; thrown++)
      moved[thrown] = moving(graph, thrown, wins, theirs * count);
  }

  /** @type {(mine: number, theirs: number) => void} */
  function solve(mine, theirs) {
    let lowest = Infinity;
    for (let own = firstThrows[mine]; own <= lastThrows[mine]; own++) {
      const miss = 1 - hits[own];
      let highest = -Infinity;
      for (let other = firstThrows[theirs]; other <= lastThrows[theirs]; other++) {
        // Both seats keep to these throws until one of them has a move.
        const either = hits[own] + miss * hits[other];
        const cost = either
          ? (moved[own] + miss * (hits[other] - moved[other])) / either
          : losing(places[mine], places[theirs]);
        if (cost > highest) highest = cost;
      }
      if (highest < lowest) lowest = highest;
    }
    wins[mine * count + theirs] = 1 - lowest;
  }

  forEachPair(count, (first, second) => {
    findMoved(first, second);
    findMoved(second, first);
    solve(first, second);
    solve(second, first);
  });
  return (mine, theirs) => wins[nodes[mine] * count + nodes[theirs]];
}

/**
 * Room for the roller's win chance, by its node and then the rival's. So a row is what each of the
 * rival's moves costs the rival, and 0 for the move that shuts its box.
 * @param {Graph} graph
 */
const pairTable = ({ places }) => new Float64Array(places.length ** 2);

/**
 * Each pair of nodes once, after all those that a move by either seat leads to.
 * @type {(count: number, visit: (first: number, second: number) => void) => void}
 */
function forEachPair(count, visit) {
  for (let first = 1; first < count; first++)
    for (let second = 1; second <= first; second++) visit(first, second);
}
