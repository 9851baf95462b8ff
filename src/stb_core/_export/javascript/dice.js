// Seeded and daily dice, as docs/dice.md specifies them.

import { StbError, fieldsOf, show, wholeNumber } from "./checks.js";
import { sum } from "./lists.js";

const DICE_STREAM = 0;
// A mask, because `BigInt.asUintN` gives a signed result in some releases of QuickJS.
const WORD_MASK = 0xffffffffffffffffn;

/**
 * @param {bigint} state
 * @param {number} word
 */
function absorb(state, word) {
  state = (state + BigInt(word) + 0x9e3779b97f4a7c15n) & WORD_MASK;
  state = ((state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n) & WORD_MASK;
  state = ((state ^ (state >> 27n)) * 0x94d049bb133111ebn) & WORD_MASK;
  return state ^ (state >> 31n);
}

/**
 * @param {import("./data.js").TableData["dice"]} dice
 * @param {unknown} which
 */
export function seededRoll(dice, which) {
  const given = fieldsOf(which, "a seeded roll", ["seed", "round", "seat", "number", "dice"]);
  const place = ["round", "seat", "number"].map((name) => wholeNumber(given[name] ?? 0, name));
  const state = [wholeNumber(given.seed, "seed"), DICE_STREAM, ...place].reduce(absorb, 0n);
  const count = given.dice ?? dice.length;
  if (count !== 1 && count !== dice.length) {
    throw new StbError(`can't throw ${show(count)} dice: throw all ${dice.length}, or one`);
  }
  return dice.slice(0, count).map(({ faces, weights = faces.map(() => 1) }, die) => {
    // Each face, ascending, takes as many of the remainders as its weight.
    let left = Number(absorb(state, die) % BigInt(sum(weights)));
    return faces[weights.findIndex((weight) => (left -= weight) < 0)];
  });
}

/**
 * The seed of a day's dice, by the local calendar. Every seat rolls them as seat 0.
 * @param {Date} date
 */
export function dailySeed(date = new Date()) {
  if (!(date instanceof Date && date.getFullYear() > 0)) {
    throw new StbError(`daily dice need a valid Date, not ${show(date)}`);
  }
  return date.getFullYear() * 10000 + (date.getMonth() + 1) * 100 + date.getDate();
}

/** A new seed. No one can foresee it, unless the host lacks `crypto`, as embedded engines do. */
export function freshSeed() {
  if (typeof crypto === "undefined") return Math.floor(Math.random() * 2 ** 53);
  return Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
}
