// Naming tiles: from masks to numbers and labels, and back.

import { StbError, listOf, listing, show, wholeNumber } from "../base/checks.js";
import { bitsOf, sum } from "../base/lists.js";
import { filled } from "../base/wording.js";
import { PICKS } from "../generated/sentences.js";
/** @import { Table } from "./table.js" */

/**
 * A tile's number or, with two rows, its label.
 * @param {Table} table
 * @param {number} bit
 */
export function tileAt({ numbers, covering }, bit) {
  return covering ? numbers[bit] + ((covering >> bit) & 1 ? "f" : "b") : numbers[bit];
}

/**
 * Ascending or, for a direction of -1, descending. Of two equal tiles, the front one is first.
 * @param {Table} table
 * @param {number} mask
 */
export function tilesOf(table, mask, direction = 1) {
  const bits = bitsOf(mask).sort((a, b) => direction * (table.numbers[a] - table.numbers[b]));
  return bits.map((bit) => tileAt(table, bit));
}

/**
 * @param {Table} table
 * @param {number} mask
 */
export const sumOf = (table, mask) => sum(bitsOf(mask).map((bit) => table.numbers[bit]));

/**
 * If a board is impossible, a shut `back` tile and the open `front` tile that covers it.
 * @param {Table} table
 * @param {number} mask
 */
export function hiddenGap(table, mask) {
  const [front] = bitsOf(table.uncovered(mask));
  if (front === undefined) return null;
  return { back: tileAt(table, front + table.columns), front: tileAt(table, front) };
}

/**
 * The mask of a caller's tiles. Of equal tiles, it takes those that come first in `bits`.
 * @param {Table} table
 * @param {unknown} tiles
 * @param {string} name
 * @param {number[]} bits
 */
function maskOf(table, tiles, name, bits) {
  let mask = 0;
  for (const tile of listOf(tiles, name, table.numbers.length)) {
    const isNamed = (/** @type {number} */ bit) => tileAt(table, bit) === tile;
    const bit = bits.find((bit) => isNamed(bit) && !((mask >> bit) & 1));
    if (bit !== undefined) mask |= 1 << bit;
    else if (bits.some(isNamed)) throw new StbError(`${name} has tile ${tile} too many times`);
    else if (bitsOf(table.full).some(isNamed)) throw new StbError(`tile ${tile} is already shut`);
    else {
      const there = listing(tilesOf(table, table.full).map(show), "and");
      throw new StbError(`there is no tile ${show(tile)}: this box has ${there}`);
    }
  }
  return mask;
}

/**
 * A move takes the lowest bits of equal tiles, so those left open are the highest.
 * @param {Table} table
 * @param {{ open?: unknown, lives?: unknown }} board
 */
export function readState(table, { open, lives }) {
  const bits = bitsOf(table.full).reverse();
  const mask = open === undefined ? table.full : maskOf(table, open, "open", bits);
  const gap = hiddenGap(table, mask);
  if (gap) throw new StbError(`the board is impossible: ${filled(PICKS["tile-covered"], gap)}`);
  const count = wholeNumber(lives ?? table.settings.lives, "lives", 0, table.mostLives(mask));
  return count * table.life + mask;
}

/**
 * A state as callers see it.
 * @param {Table} table
 * @param {number} state
 */
export const boardAt = (table, state) => ({
  open: tilesOf(table, state & table.full),
  lives: Math.floor(state / table.life),
});

/**
 * Some of the open tiles.
 * @param {Table} table
 * @param {number} state
 * @param {unknown} tiles
 */
export function readPick(table, state, tiles) {
  return maskOf(table, tiles, "a move", bitsOf(state & table.full));
}
