// Naming tiles: from masks to numbers and labels, and back.

import { StbError, listOf, wholeNumber } from "../base/checks.js";
import { bitsOf, countOf, sum } from "../base/lists.js";
import {
  alreadyShut,
  impossibleBoard,
  noSuchTile,
  tileTooOften,
  tileTwice,
} from "../generated/refusals.js";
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
  const bits = bitsOf(mask);
  if (table.covering || direction < 0)
    bits.sort((a, b) => direction * (table.numbers[a] - table.numbers[b]));
  return bits.map((bit) => tileAt(table, bit));
}

/**
 * The tiles of a state or a mask, as the facts of a code name them.
 * @type {(table: Table, mask: number, direction?: number) => string[]}
 */
export const labelsOf = (table, mask, direction) =>
  tilesOf(table, mask & table.full, direction).map(String);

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
  const listed = listOf(tiles, name, table.numbers.length);
  let mask = 0;
  for (const given of listed) {
    const named = bits.filter((bit) => tileAt(table, bit) === given);
    if (!named.length) {
      if (countOf(table.numbers, given))
        throw new StbError(`tile ${given} needs its row: "${given}f" or "${given}b"`);
      throw noSuchTile({ given, tiles: table.settings.tiles });
    }
    const tile = `${given}`;
    const times = countOf(listed, given);
    const copies = named.length;
    if (times > copies)
      throw copies > 1 ? tileTooOften({ tile, times, copies }) : tileTwice({ tile });
    for (const bit of named.slice(0, times)) mask |= 1 << bit;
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
  if (gap) throw impossibleBoard({ open: labelsOf(table, mask), ...gap });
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
  const bits = [state, ~state].flatMap((some) => bitsOf(some & table.full));
  const mask = maskOf(table, tiles, "a move", bits);
  if (!(mask & ~state)) return mask;
  throw alreadyShut({
    tiles: labelsOf(table, mask & ~state),
    open: labelsOf(table, state),
  });
}
