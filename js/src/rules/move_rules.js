// Each kind of move, stated as the sets of tiles that a roll allows on some board.

import { checkCount } from "../base/checks.js";
import { ascending, cached, distinct, range, sum } from "../base/lists.js";
import { MAX_TILE_SETS } from "../generated/limits.js";
import { usesOperations } from "./settings.js";
/** @import { Settings } from "./settings.js" */

/** @typedef {(total: number, among: number, most: number) => number[]} Subsets */

/**
 * The masks for each way to answer a roll. Equal ways share one list.
 * @param {Settings} settings
 * @param {number[]} numbers The number on each bit.
 * @returns {(faces: number[]) => number[][]}
 */
export function tileSetFinder(settings, numbers) {
  const { moves, unlucky } = settings;
  const every = 2 ** numbers.length - 1;
  const most = Math.min(settings.maxTiles ?? numbers.length, numbers.length);
  const subsets = subsetFinder(numbers);
  const bearing = (/** @type {readonly number[]} */ some) => maskOfNumbers(numbers, some);
  /** @type {Map<string, number[]>} */
  const known = new Map();
  /** @type {(wanted: readonly number[]) => number[]} Every set of tiles with just these numbers. */
  const exactly = (wanted) =>
    cached(known, `${wanted}`, () => {
      if (!wanted.length) return [0];
      const alike = wanted.filter((number) => number === wanted[0]);
      const rest = exactly(wanted.slice(alike.length));
      const first = subsets(sum(alike), bearing(alike), alike.length);
      checkSetCount(first.length * rest.length);
      return first.flatMap((mask) => rest.map((more) => mask + more));
    });

  return (faces) => {
    const total = sum(faces);
    if (unlucky.includes(total)) return [];
    if (typeof moves !== "string")
      return (moves.rolls[ascending(faces).join("+")] ?? []).map(exactly);
    if (moves === "any")
      return [...resultsOf(settings, faces).keys()].map((result) => subsets(result, every, most));
    const singles = distinct(moves === "simple" ? [total] : [total, ...faces]);
    // Simple moves allow both faces' tiles only if the faces differ.
    const takesBoth =
      moves !== "thai" && (moves === "faces" ? faces : distinct(faces)).length === 2;
    const both = takesBoth ? [subsets(total, bearing(faces), Math.min(2, most))] : [];
    return [...singles.map((number) => subsets(number, every, 1)), ...both];
  };
}

/**
 * The tiles that bear any of some numbers.
 * @type {(numbers: number[], some: readonly unknown[]) => number}
 */
export const maskOfNumbers = (numbers, some) =>
  sum(numbers.map((number, bit) => +some.includes(number) << bit));

/**
 * What tiles may add up to, each with how the faces make it, such as "3 × 4", or "".
 * @param {Settings} settings
 * @param {number[]} faces
 */
export function resultsOf(settings, faces) {
  if (!usesOperations(settings) || faces.length === 1) return new Map([[sum(faces), ""]]);
  const [first, second] = faces;
  const [low, high] = ascending(faces);
  /** @type {Record<string, [number, string][]>} */
  const ways = {
    sum: [[first + second, `${first} + ${second}`]],
    difference: [[high - low, `${high} − ${low}`]],
    product: [[first * second, `${first} × ${second}`]],
    quotient: [[high / low, `${high} ÷ ${low}`]],
    face: faces.map((face) => [face, ""]),
  };
  /** @type {Map<number, string>} */
  const results = new Map();
  for (const [result, text] of settings.operations.flatMap((operation) => ways[operation])) {
    if (result && result % 1 === 0) cached(results, result, () => text);
  }
  return results;
}

/**
 * Finds the masks of at most `most` tiles, out of `among`, that add up to `total`.
 * @param {number[]} numbers
 * @returns {Subsets}
 */
function subsetFinder(numbers) {
  /** @type {Map<string, number[]>} */
  const known = new Map();
  const upTo = range(numbers.length).map((bit) => sum(numbers.slice(0, bit + 1)));
  /** @type {Subsets} */
  function subsets(total, among, most) {
    if (!total) return [0];
    const bit = 31 - Math.clz32(among);
    if (!among || !most || total < 0 || total > upTo[bit]) return [];
    return cached(known, `${total} ${among} ${Math.min(most, bit + 1)}`, () => {
      const others = among ^ (1 << bit);
      const holding = subsets(total - numbers[bit], others, most - 1).map(
        (mask) => mask + (1 << bit),
      );
      const found = holding.concat(subsets(total, others, most));
      checkSetCount(found.length);
      return found;
    });
  }
  return subsets;
}

/** @param {number} count So far. */
export function checkSetCount(count, limit = MAX_TILE_SETS, what = "tile sets or more") {
  checkCount(count, limit, what, "use fewer tiles, dice or faces, or set maxTiles");
}
