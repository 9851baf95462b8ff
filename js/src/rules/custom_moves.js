// A caller's own rule for moves, kept as the table of its answers.

import {
  StbError,
  checkCount,
  fieldsOf,
  isObject,
  listOf,
  show,
  wholeNumber,
  wholeNumbers,
} from "../base/checks.js";
import { ascending, byItems, countOf, distinct, range } from "../base/lists.js";
import { MAX_MOVE_QUESTIONS, MAX_ROLL_TILE_SETS, MAX_TILES } from "../generated/limits.js";
import { kindsOfRoll } from "./dice.js";

/** @typedef {(rolls: number[][], tiles: number[], most: number) => number[][][]} Answers */

/**
 * The table for these settings' tiles and rolls, from a function or from another table.
 * @param {unknown} given
 * @param {import("./settings.js").Settings} settings
 */
export function customMoves(given, { tiles: front, rows, dice, oneDie, maxTiles }) {
  const tiles = ascending(range(rows).flatMap(() => front));
  const rolls = distinct([dice.length, oneDie === "never" ? dice.length : 1])
    .flatMap((count) => kindsOfRoll(dice.slice(0, count), true))
    .map(({ faces }) => ascending(faces))
    .sort(byItems);
  const most = Math.min(maxTiles ?? tiles.length, tiles.length);
  const answers = (typeof given === "function" ? asking(given) : reading(given))(
    rolls,
    tiles,
    most,
  );
  const byRoll = rolls.map((roll, at) => [roll.join("+"), answers[at].sort(byItems)]);
  return { rolls: Object.fromEntries(byRoll), tiles, max_tiles: most };
}

/** @type {(some: number[], all: number[]) => boolean} */
const areAmong = (some, all) => some.every((one) => countOf(some, one) <= countOf(all, one));

/** @type {(allows: Function) => Answers} */
const asking = (allows) => (rolls, tiles, most) => {
  /** @type {number[][]} */
  const sets = [[]];
  for (const number of distinct(tiles)) {
    for (let some of sets.slice()) {
      for (let left = countOf(tiles, number); left-- && some.length < most;) {
        sets.push((some = [...some, number]));
      }
    }
    checkCount(
      (sets.length - 1) * rolls.length,
      MAX_MOVE_QUESTIONS,
      "questions or more for the move function",
      "set maxTiles, or use fewer tiles or dice",
    );
  }
  return rolls.map((roll) =>
    sets.slice(1).filter((numbers) => {
      const asked = () => `for the roll [${roll}] and the tiles [${numbers}]`;
      let answer;
      try {
        answer = allows([...roll], [...numbers]);
      } catch (cause) {
        throw new StbError(`the move function threw ${String(cause)} ${asked()}`, { cause });
      }
      if (typeof answer === "boolean") return answer;
      throw new StbError(
        `the move function's answer ${asked()} must be true or false, not ${show(answer)}`,
      );
    }),
  );
};

/** @type {(written: unknown) => Answers} */
const reading = (written) => (rolls, tiles, most) => {
  const name = "the table of moves";
  const given = fieldsOf(written, name, ["rolls", "tiles", "max_tiles"]);
  if (!isObject(given.rolls)) throw new StbError(`${name} needs rolls, such as { "3+4": [[7]] }`);
  /** @type {(list: unknown, name: string) => number[]} */
  const numbers = (list, name) => ascending(wholeNumbers(list, name, MAX_TILES, 1));
  const there = numbers(given.tiles ?? tiles, `the tiles of ${name}`);
  /** @type {Map<string, number[][]>} */
  const known = new Map();
  for (const [key, listed] of Object.entries(given.rolls)) {
    const roll = ascending(key.split("+").map(Number)).join("+");
    if (!/^ *\d+ *(\+ *\d+ *)*$/.test(key))
      throw new StbError(`a roll in ${name} is like "3+4", not ${show(key)}`);
    if (known.has(roll)) throw new StbError(`${name} gives the roll ${roll} twice`);
    const moves = listOf(listed, `the moves of ${key}`, MAX_ROLL_TILE_SETS).map((move) =>
      numbers(move, `a move of ${key}`),
    );
    const stray = moves.find((move) => !move.length || !areAmong(move, there));
    if (stray)
      throw new StbError(`[${stray}], among the moves of ${key}, is no set of these tiles`);
    known.set(roll, [...new Map(moves.map((move) => [`${move}`, move])).values()]);
  }
  /** @param {string} what */
  function lacks(what) {
    return new StbError(
      `${name} says nothing of ${what}: add that to it, or give the function again`,
    );
  }
  const mostKnown = wholeNumber(given.max_tiles ?? most, "the table's max_tiles", 1);
  if (most > mostKnown) throw lacks(`moves of more than ${mostKnown} tiles`);
  const newTile = tiles.find((number) => countOf(tiles, number) > countOf(there, number));
  if (newTile) throw lacks(`tile ${newTile}`);
  return rolls.map((roll) => {
    const moves = known.get(roll.join("+"));
    if (!moves) throw lacks(`the roll ${roll.join("+")}`);
    return moves.filter((move) => move.length <= most && areAmong(move, tiles));
  });
};
