// A graph in the memory of the WebAssembly kernel, which solves eight goals at once.
// The kernel's source is kernel/passes.ts.

import { Ancestors } from "./graph.js";
import { KERNEL } from "./kernel_bytes.js";
import { range } from "../base/lists.js";
/** @import { Solution } from "./solver.js" */

export const LANES = 8;
const ROW_BYTES = 8 * LANES;
/** Most nodes can lead to one of this many lowest scores, so a change there leaves few to skip. */
const FEW_TO_SKIP = 32;

/** @typedef {Record<"backward" | "forward" | "difference", (...addressesAndCounts: number[]) => number>} Passes */

/** @type {WebAssembly.Module | undefined} */
let compiledKernel;

/**
 * Null on a host that lacks WebAssembly or its SIMD, forbids it, or has no memory for it.
 * @param {Solution} ties Its graph is solved, and it settles equal choices.
 */
export function lanesFor(ties) {
  try {
    compiledKernel ??= new WebAssembly.Module(
      Uint8Array.from(atob(KERNEL), (byte) => byte.charCodeAt(0)),
    );
    return new Lanes(compiledKernel, ties);
  } catch {
    return null;
  }
}

export class Lanes {
  /** @type {Ancestors | undefined} */
  #ancestors;

  /**
   * @param {WebAssembly.Module} kernel
   * @param {Solution} ties
   */
  constructor(kernel, ties) {
    const { places, firstThrow, firstLink, ways, stuckWays, countedWays } = ties.graph;
    const { throws, to } = ties.preferences;
    const nodes = places.length;
    const scores = ties.goal.length;
    const memory = new WebAssembly.Memory({ initial: 0 });
    let used = 0;
    /** @param {number} bytes */
    function reserve(bytes) {
      const address = used;
      // Whole rows, so that each row lies in one cache line.
      used += Math.ceil(bytes / ROW_BYTES) * ROW_BYTES;
      return address;
    }
    const arrays = [places, firstThrow, firstLink, to, ways, stuckWays, countedWays, throws];
    const addresses = arrays.map((array) => reserve(array.byteLength));
    const rows = [nodes, stuckWays.length, nodes, scores, scores];
    const [costs, throwCosts, reached, goals, ended] = rows.map((n) => reserve(n * ROW_BYTES));
    const [newGoal, stale] = [reserve(8 * scores), reserve(4 * nodes)];
    const [stepCounts, steps] = [reserve(4 * stuckWays.length), reserve(8 * to.length)];
    const pageBytes = 2 ** 16;
    memory.grow(Math.ceil(used / pageBytes));
    const bytes = new Uint8Array(memory.buffer);
    arrays.forEach((array, at) => bytes.set(new Uint8Array(array.buffer), addresses[at]));

    /** @type {(address: number, length: number) => Float64Array} */
    const floats = (address, length) => new Float64Array(memory.buffer, address, length);
    /** @param {number} address */
    const byLane = (address) => range(LANES).map((n) => floats(address + 8 * n * scores, scores));
    const [preferred] = addresses.splice(-1, 1, costs, throwCosts, stepCounts);
    const { exports } = new WebAssembly.Instance(kernel, { env: { memory } });
    const { backward, forward, difference } = /** @type {Passes} */ (exports);

    const [inLanes, incoming] = [byLane(goals), floats(newGoal, scores)];
    const staleNodes = new Int32Array(memory.buffer, stale, nodes);
    const everyNode = Int32Array.from(staleNodes.keys());
    // The places of the scores whose costs have changed since the last solve, in any lane.
    let [low, high] = [0, scores - 1];
    /** @type {(lane: number, goal: ArrayLike<number>) => void} */
    this.setGoal = (lane, goal) => {
      if (low < FEW_TO_SKIP) return inLanes[lane].set(goal);
      incoming.set(goal);
      const old = inLanes[lane].byteOffset;
      const [first, last] = [1, -1].map((step) => difference(newGoal, old, scores, step));
      inLanes[lane].set(incoming.subarray(first, last + 1), first);
      [low, high] = [Math.min(low, first), Math.max(high, last)];
    };
    /** After `solve`, the cost of a whole turn for each goal. */
    this.costs = floats(costs + (nodes - 1) * ROW_BYTES, LANES);
    /** After `play`, the chance of each score for each goal. */
    this.chances = byLane(ended);
    /** Goals that come one after another often differ in a few scores, and so on few nodes. */
    this.solve = () => {
      let count = nodes;
      if (low < FEW_TO_SKIP) staleNodes.set(everyNode);
      else count = (this.#ancestors ??= new Ancestors(ties.graph)).list(low, high, staleNodes);
      backward(...addresses, goals, stale, count, scores);
      [low, high] = [scores, -1];
    };
    /** @param {number} floor The place of the lowest score whose chance is wanted. */
    this.play = (floor) => {
      floats(ended, LANES * scores).fill(0);
      floats(reached, LANES * nodes)
        .fill(0)
        .fill(1, -LANES);
      forward(...addresses, steps, preferred, reached, ended, nodes, scores, floor);
    };
  }
}
