// What dice can show and how often, and seeded and daily dice as docs/formats.md specifies them.

import { StbError, checkCount, fieldsOf, show, wholeNumber } from "../base/checks.js";
import { ascending, byItems, distinct, sum } from "../base/lists.js";
import { MAX_ROLL_KINDS } from "../generated/limits.js";

/** @typedef {{ faces: number[], weights: number[] }} Die Ascending, with no common factor. */

// Each use of randomness has a stream of its own, so that none disturbs another.
const DICE_STREAM = 0;
const CHOICE_STREAM = 1;
// A mask, because `BigInt.asUintN` gives a signed result in some releases of QuickJS.
const WORD_MASK = 0xffffffffffffffffn;

/** @param {Die} die */
export const isPlain = ({ faces, weights }) =>
  sum(weights) === faces.at(-1) && faces.length === faces.at(-1);

/** @param {Die[]} dice */
export const areAlike = (dice) => new Set(dice.map((die) => JSON.stringify(die))).size === 1;

/**
 * The weight of all the rolls together.
 * @param {Die[]} dice
 */
export const waysOf = (dice) => dice.reduce((ways, { weights }) => ways * sum(weights), 1);

/**
 * Each set of faces, highest first, or else each total, with the weight of the rolls that make it.
 * @param {Die[]} dice
 * @param {boolean} facesMatter
 */
export function kindsOfRoll(dice, facesMatter) {
  /** @type {{ faces: number[], ways: number }[]} */
  let kinds = [{ faces: [], ways: 1 }];
  for (const die of dice) {
    const next = new Map();
    for (const { faces: before, ways } of kinds) {
      die.faces.forEach((face, side) => {
        const faces = facesMatter ? ascending([...before, face]).reverse() : [sum(before) + face];
        const others = next.get(`${faces}`)?.ways ?? 0;
        next.set(`${faces}`, { faces, ways: others + ways * die.weights[side] });
      });
      checkCount(next.size, MAX_ROLL_KINDS, "sets of faces or more", "use fewer dice or faces");
    }
    kinds = [...next.values()];
  }
  return kinds.sort((a, b) => byItems(a.faces, b.faces));
}

/**
 * What all the dice, or one, can add up to.
 * @param {Die[]} dice
 */
export const totalsOf = (dice) =>
  distinct([dice[0], ...kindsOfRoll(dice, false)].flatMap(({ faces }) => faces));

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
 * @param {Die[]} dice
 * @param {unknown} which
 */
export function seededRoll(dice, which) {
  const given = fieldsOf(which, "a seeded roll", ["seed", "round", "seat", "number", "dice"]);
  const [round, seat, number] = ["round", "seat", "number"].map((name) =>
    wholeNumber(given[name] ?? 0, name),
  );
  const seed = wholeNumber(given.seed, "seed");
  const count = given.dice ?? dice.length;
  if (count !== 1 && count !== dice.length) {
    throw new StbError(`can't throw ${show(count)} dice: throw all ${dice.length}, or one`);
  }
  return seededFaces(dice.slice(0, count), seed, round, seat)(number);
}

/**
 * The rolls of one seeded turn, by their numbers.
 * @type {(dice: Die[], seed: number, round: number, seat: number) => (number: number) => number[]}
 */
export function seededFaces(dice, seed, round, seat) {
  const ofTurn = [seed, DICE_STREAM, round, seat].reduce(absorb, 0n);
  const allWays = dice.map(({ weights }) => BigInt(sum(weights)));
  return (number) => {
    const ofRoll = absorb(ofTurn, number);
    return dice.map(({ faces, weights }, die) => {
      // Each face, ascending, takes as many of the remainders as its weight.
      let left = Number(absorb(ofRoll, die) % allWays[die]);
      return faces[weights.findIndex((weight) => (left -= weight) < 0)];
    });
  };
}

/**
 * A number from 0 to just short of 1, for a random policy's choice at a place in a seeded game.
 * @param {number} seed
 * @param {number[]} place
 */
export const seededLuck = (seed, place) =>
  Number([seed, CHOICE_STREAM, ...place].reduce(absorb, 0n) >> 11n) / 2 ** 53;

/**
 * A day as "2026-01-31", from that text or from a Date by the local calendar.
 * @param {unknown} date
 */
export function readDay(date) {
  const isDate = date instanceof Date && date.getFullYear() > 0;
  const local = isDate && [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  const day = local ? local.map((part, at) => `${part}`.padStart(at ? 2 : 4, "0")).join("-") : date;
  const isReal =
    typeof day === "string" && day >= "0001" && new Date(day).toJSON()?.slice(0, 10) === day;
  if (isReal) return day;
  throw new StbError(`a day must be a valid Date or text such as "2026-01-31", not ${show(date)}`);
}

/**
 * The seed of a day's dice, by the local calendar. Every seat rolls them as seat 0.
 * @param {Date | string} date
 */
export const dailySeed = (date = new Date()) => +readDay(date).replaceAll("-", "");

/** A new seed. No one can foresee it, unless the host lacks `crypto`, as embedded engines do. */
export function freshSeed() {
  if (typeof crypto === "undefined") return Math.floor(Math.random() * 2 ** 53);
  return Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
}
