// Every state of a turn, and every way on from it, written out.
// A node is a state, and has one or two throws. A throw has a link to each successor of each of
// its rolls. Only the last link of a roll has the roll's weight in `ways`, and the others have 0, so
// that one plain loop can read them all. Each `first...` array says where an item's parts begin.

import { ascending } from "../base/lists.js";

/** @typedef {ReturnType<typeof buildGraph>} Graph */

/** @param {import("../rules/table.js").Table} table */
export function buildGraph(table) {
  const states = table.states();
  const nodes = new Int32Array(table.life * (table.mostLives(0) + 1));
  const firstThrow = [0];
  const firstLink = [0];
  const [to, ways, stuckWays, countedWays] = /** @type {number[][]} */ ([[], [], [], []]);
  const outcomes = table.outcomes.map((byKey) => [...byKey.values()]);

  /** @type {(state: number, dice: number) => void} */
  function addThrow(state, dice) {
    let stuck = 0;
    let counted = 0;
    for (const outcome of outcomes[dice]) {
      const after = table.successors(state, outcome);
      // A roll that changes nothing is thrown again, so it is left out of the mean.
      if (after.length && after[0] === state) continue;
      counted += outcome.ways;
      if (!after.length) stuck += outcome.ways;
      for (let i = 0; i < after.length; i++) {
        to.push(nodes[after[i]]);
        ways.push(i === after.length - 1 ? outcome.ways : 0);
      }
    }
    firstLink.push(to.length);
    stuckWays.push(stuck);
    countedWays.push(counted);
  }

  states.forEach((state, node) => {
    nodes[state] = node;
    for (const dice of table.throws(state)) addThrow(state, dice);
    firstThrow.push(stuckWays.length);
  });
  const scoreOfNode = states.map((state) => table.score(state));
  const scores = ascending(new Set(scoreOfNode));
  const places = new Map(scores.map((score, place) => [score, place]));
  return {
    nodes,
    scores,
    places: new Int32Array(scoreOfNode.map((score) => places.get(score) ?? 0)),
    firstThrow: new Int32Array(firstThrow),
    firstLink: new Int32Array(firstLink),
    to: new Int32Array(to),
    ways: new Float64Array(ways),
    stuckWays: new Float64Array(stuckWays),
    countedWays: new Float64Array(countedWays),
  };
}

/** The graph's links, read backward. */
export class Ancestors {
  /** @param {Graph} graph */
  constructor({ places, firstThrow, firstLink, to }) {
    this.places = places;
    this.isFound = new Uint8Array(places.length);
    /** Where each node's parents begin in `parents`. */
    this.firsts = new Int32Array(places.length + 1);
    this.parents = new Int32Array(to.length);
    for (const node of to) this.firsts[node]++;
    for (let node = 0; node < places.length; node++) this.firsts[node + 1] += this.firsts[node];
    for (let node = 0, link = 0; node < places.length; node++) {
      for (const end = firstLink[firstThrow[node + 1]]; link < end; link++) {
        this.parents[--this.firsts[to[link]]] = node;
      }
    }
  }

  /**
   * Lists the nodes that can lead to a score whose place is from `low` to `high`, and counts them.
   * @type {(low: number, high: number, nodes: Int32Array) => number}
   */
  list(low, high, nodes) {
    const { places, isFound, firsts, parents } = this;
    let count = 0;
    for (let node = 0; node < places.length; node++) {
      if (!isFound[node] && (places[node] < low || places[node] > high)) continue;
      isFound[node] = 0;
      nodes[count++] = node;
      for (let at = firsts[node], end = firsts[node + 1]; at < end; at++) isFound[parents[at]] = 1;
    }
    return count;
  }
}
