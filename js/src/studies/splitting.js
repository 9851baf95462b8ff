// A study seen all at once: a win splits the open tiles among the rolls.
// A way is a set of tiles that some roll may shut. Equal rolls share their ways, and so do equal
// tiles. A win uses the rolls from the first up to some last one, and each of those must take a way.

import { StbError } from "../base/checks.js";
import { ascending, bitsOf, byItems, cached, distinct, range, sum } from "../base/lists.js";
import { MAX_WAYS_TRIED } from "../generated/limits.js";
import { readRoll } from "../rules/rolls.js";

/**
 * What is still to be split. It is never changed.
 * @typedef {object} Remainder
 * @property {number[]} tiles Their numbers.
 * @property {number[]} rolls Their places in the study.
 * @property {Way[]} ways Those that fit the tiles and rolls, and aren't crossed out.
 */

/** @typedef {{ faces: number[], isOpening: boolean, places: number[] }} EqualRolls */
/** @typedef {{ id: number, rolls: EqualRolls, numbers: number[] }} Way */

/** @type {(numbers: number[], number: number) => number} */
export const countIn = (numbers, number) => numbers.filter((other) => other === number).length;

/** @type {(numbers: number[], number: number) => number[]} */
export const withoutOne = (numbers, number) =>
  numbers.filter((_, at) => at !== numbers.indexOf(number));

/** @type {(left: Remainder, way: Way) => Remainder} */
export const crossedOut = (left, way) => ({
  ...left,
  ways: left.ways.filter((other) => other !== way),
});

/** @param {Remainder} left */
export const remainderKey = ({ tiles, rolls, ways }) =>
  `${tiles} ${rolls} ${ways.map(({ id }) => id)}`;

/**
 * How many of the first sizes it takes to reach an amount; all of them if they fall short.
 * @type {(amount: number, sizes: number[]) => number}
 */
const rollsToReach = (amount, sizes) =>
  sizes.filter((_, at) => sum(sizes.slice(0, at)) < amount).length;

export class Splitting {
  #waysTried = 0;
  /** @type {Map<string, number>} */
  #splits = new Map();

  /**
   * @param {import("../rules/table.js").Table} table
   * @param {number} board
   * @param {import("../types/box.js").Roll[]} rolls
   */
  constructor(table, board, rolls) {
    const numbersOf = (/** @type {number} */ mask) =>
      ascending(bitsOf(mask).map((bit) => table.numbers[bit]));
    const tiles = numbersOf(board);
    // The first roll on a full board equals no other, if it must shut the opening tile.
    const opener =
      board === table.full && board !== table.openers ? table.openers & -table.openers : 0;
    const kinds = rolls.map((given, place) => {
      const roll = readRoll(table, given);
      const ways = table.moves(place ? board ^ opener : board, roll).map(numbersOf);
      const [faces, isOpening] = [table.kindOf(roll.faces), opener > 0 && !place];
      return { faces, isOpening, ways, key: [...faces, +isOpening] };
    });
    /** Whether every way adds up to its roll, so that totals tell which rolls a win uses. */
    this.waysAddUp = kinds.every(({ faces, ways }) => ways.every((way) => sum(way) === sum(faces)));
    /** @type {(extreme: (...sizes: number[]) => number) => number[]} By total, and by count. */
    const bounds = (extreme) =>
      [sum, (/** @type {number[]} */ some) => some.length].map((size) =>
        rollsToReach(
          size(tiles),
          kinds.map(({ ways }) => (ways.length ? extreme(...ways.map(size)) : 1)),
        ),
      );
    this.fewestRolls = this.waysAddUp
      ? rollsToReach(
          sum(tiles),
          kinds.map(({ faces }) => sum(faces)),
        )
      : Math.max(...bounds(Math.max));
    this.mostRolls = Math.max(this.fewestRolls, this.waysAddUp ? 0 : Math.min(...bounds(Math.min)));

    const used = kinds.slice(0, this.mostRolls);
    const different = [...new Map(used.map((kind) => [`${kind.key}`, kind])).values()].sort(
      (a, b) => byItems(a.key, b.key),
    );
    /** @type {EqualRolls[]} */
    this.equalRolls = different.map(({ faces, isOpening, key }) => ({
      faces,
      isOpening,
      places: range(used.length).filter((at) => `${used[at].key}` === `${key}`),
    }));
    const ways = different.flatMap((kind, at) =>
      kind.ways.map((numbers) => ({ rolls: this.equalRolls[at], numbers })),
    );
    /** @type {Remainder} */
    this.start = {
      tiles,
      rolls: range(used.length),
      ways: ways.map((way, id) => ({ ...way, id })),
    };
    /** The ways that repeated tiles let two rolls take. */
    this.repeatable = this.start.ways.filter(({ numbers }) =>
      numbers.every((one) => 2 * countIn(numbers, one) <= countIn(tiles, one)),
    );
  }

  /**
   * What is left once the first of a way's equal rolls has taken it.
   * @type {(left: Remainder, way: Way) => Remainder}
   */
  take(left, way) {
    if (++this.#waysTried > MAX_WAYS_TRIED) {
      throw new StbError(
        `reasoning about the study needs more work than the limit, ${MAX_WAYS_TRIED} ways tried`,
      );
    }
    const tiles = way.numbers.reduce(withoutOne, left.tiles);
    const [place, ...others] = way.rolls.places.filter((one) => left.rolls.includes(one));
    const fits = (/** @type {Way} */ { rolls, numbers }) =>
      (rolls !== way.rolls || others.length > 0) &&
      numbers.every((one) => countIn(numbers, one) <= countIn(tiles, one));
    return { tiles, rolls: withoutOne(left.rolls, place), ways: left.ways.filter(fits) };
  }

  /**
   * The rolls that have yet to take a way, and that come before the box can be shut.
   * @param {Remainder} left
   */
  rollsOwed({ rolls }) {
    const taken = this.start.rolls.filter((place) => !rolls.includes(place));
    return rolls.filter((place) => place < Math.max(this.fewestRolls, ...taken));
  }

  /**
   * How many different splits complete what is left.
   * @type {(left: Remainder) => number}
   */
  splits(left) {
    if (!left.tiles.length) return +!this.rollsOwed(left).length;
    return cached(this.#splits, remainderKey(left), () => {
      const highest = Math.max(...left.tiles);
      let [count, rest] = [0, left];
      for (const way of left.ways.filter(({ numbers }) => numbers.includes(highest))) {
        count += this.splits(this.take(rest, way));
        rest = crossedOut(rest, way); // Or a repeated tile's ways would count in every order.
      }
      return count;
    });
  }

  /**
   * Each kind of roll, and each number, that needs a way, with its ways and how many are spare.
   * @param {Remainder} left
   */
  needs(left) {
    const owed = this.rollsOwed(left);
    const ofRolls = this.equalRolls.flatMap((need) => {
      const count = need.places.filter((place) => owed.includes(place)).length;
      const ways = left.ways.filter(({ rolls }) => rolls === need);
      const needed = ways.some((way) => this.repeatable.includes(way)) ? 1 : count;
      return count ? { need, ways, spare: ways.length - needed } : [];
    });
    const ofTiles = distinct(left.tiles)
      .reverse()
      .map((need) => {
        const ways = left.ways.filter(({ numbers }) => numbers.includes(need));
        return { need, ways, spare: ways.length - 1 };
      });
    return [...ofRolls, ...ofTiles];
  }
}
