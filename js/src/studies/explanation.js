// Why a study's move wins, or why its position is lost, in sentences.

import { StbError, listing } from "../base/checks.js";
import { distinct, sum } from "../base/lists.js";
import { Reasoner, applied } from "./reasoning.js";
import { Splitting, countIn, withoutOne } from "./splitting.js";
/** @import { Roll, Tile } from "../types/box.js" */
/** @import { Inference } from "./reasoning.js" */
/** @import { EqualRolls, Remainder } from "./splitting.js" */

const COUNTS = "no one two three four five six seven eight nine ten".split(" ");

/**
 * Null where order matters, as with two rows or lives, or where the reasoning is past a limit.
 * @param {import("../rules/table.js").Table} table
 * @param {number} state
 * @param {Roll[]} rolls
 * @param {Tile[] | null} move A winning one, or null if there is none.
 */
export function reasonFor(table, state, rolls, move) {
  if (table.covering || table.settings.doublesEarnLife || state >= table.life) return null;
  const splitting = new Splitting(table, state, rolls);
  const { start, waysAddUp, mostRolls } = splitting;
  const total = sum(start.tiles);
  if (waysAddUp && total !== sum(rolls.slice(0, mostRolls).flat())) {
    return `The tiles add up to ${total}, but the rolls, added up in order, never do.`;
  }
  const first = mostRolls === 1 ? "the first roll" : `the first ${inWords(mostRolls)} rolls`;
  const bound = waysAddUp
    ? `The tiles add up to ${total}, as ${mostRolls === 1 ? "does" : "do"} ${first}`
    : `A win can't use more than ${first}`;
  const spare = mostRolls < rolls.length ? [`${bound}, so the rest are spare.`] : [];
  const aim = start.ways.find(
    (way) => way.rolls.places.includes(0) && `${way.numbers}` === `${move}`,
  );
  try {
    const steps = new Reasoner(splitting).infer(start, !!move, aim);
    return [...spare, ...linesOf(splitting, start, steps)].join("\n");
  } catch (error) {
    if (error instanceof StbError) return null;
    throw error;
  }
}

/** @type {(splitting: Splitting, left: Remainder, steps: Inference[]) => string[]} */
function linesOf(splitting, left, steps) {
  return steps.flatMap((step) => {
    const sentence = sentenceFor(splitting, left, step);
    const refuting =
      step.kind === "trial"
        ? linesOf(splitting, splitting.take(left, step.way), step.refutation)
        : [];
    left = applied(splitting, left, step);
    return [sentence[0].toUpperCase() + sentence.slice(1), ...refuting.map((line) => `  ${line}`)];
  });
}

/** @type {(splitting: Splitting, left: Remainder, step: Inference) => string} */
function sentenceFor(splitting, left, { kind, need, way }) {
  const ways = left.ways.filter(({ rolls }) => rolls === need).length;
  /** @param {EqualRolls} rolls */
  function shortage({ places, faces }) {
    const owed = splitting.rollsOwed(left).filter((place) => places.includes(place)).length;
    return `the ${inWords(owed)} rolls of ${faces.join("+")} have only ${inWords(ways)} way${ways === 1 ? "" : "s"}`;
  }
  if (!way) {
    if (typeof need === "number") return `no roll can take the ${need}.`;
    return ways
      ? `${shortage(need)} between them.`
      : `nothing makes ${rollName(left, need, "roll of ")}.`;
  }
  // "The 9 takes the 9" would be a riddle.
  const roll = rollName(left, way.rolls, way.numbers.length === 1 ? "roll of " : "");
  const tiles = tileNames(way.numbers);
  if (kind === "trial") return `${roll} can't take ${tiles}. Suppose it does:`;
  if (kind === "choice") return `more than one split wins: let ${roll} take ${tiles}.`;
  if (typeof need === "number") {
    const partners = withoutOne(way.numbers, need);
    return `only ${roll} can take the ${need}, ${partners.length ? `with ${tileNames(partners)}` : "by itself"}.`;
  }
  return ways > 1 ? `${shortage(need)}, so one takes ${tiles}.` : `${roll} can only take ${tiles}.`;
}

/**
 * Such as "the 11" or, while another 11 is left, "an 11".
 * @type {(left: Remainder, rolls: EqualRolls, noun: string) => string}
 */
function rollName(left, { isOpening, faces, places }, noun) {
  const name = (isOpening ? "opening " : "") + noun + faces.join("+");
  if (places.filter((place) => left.rolls.includes(place)).length === 1) return `the ${name}`;
  return /^(8|1[18]\b)/.test(name) ? `an ${name}` : `a ${name}`;
}

/** @param {number[]} numbers Highest first, as in "the 5 and the 2" or "the 5 and two 2s". */
function tileNames(numbers) {
  const name = (/** @type {number} */ one) =>
    countIn(numbers, one) === 1 ? `the ${one}` : `${inWords(countIn(numbers, one))} ${one}s`;
  return listing(distinct(numbers).reverse().map(name), "and");
}

/** @param {number} count */
const inWords = (count) => COUNTS[count] ?? `${count}`;
