// What a tile picker says: the equation so far, and why a pick is wrong.

import { StbError, listing } from "../base/checks.js";
import { bitsOf } from "../base/lists.js";
import { resultsOf } from "./move_rules.js";
import { readDice } from "./rolls.js";
import { hiddenGap, readPick, sumOf, tilesOf } from "./tiles.js";
/** @import { CheckedRoll } from "./rolls.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {number} state
 * @param {CheckedRoll} roll
 * @param {number} picked
 * @returns {import("../types/box.js").Pick}
 */
export function pickOf(table, state, roll, picked) {
  const completions = table.moves(state, roll).filter((move) => (move & picked) === picked);
  const addable = completions.reduce((tiles, move) => tiles | (move ^ picked), 0);
  const results = resultsOf(table.settings, roll.faces);
  const [equation, remaining] = equationOf(table, roll, results, picked, completions);
  const isLegal = completions.includes(picked);
  return {
    isLegal,
    move: isLegal ? tilesOf(table, picked) : null,
    remaining,
    completions: completions.map((move) => tilesOf(table, move)),
    nextTiles: tilesOf(table, addable),
    equation,
    reason: completions.length ? null : whyWrong(table, state, roll, [...results.keys()], picked),
  };
}

/**
 * The mask of a caller's move, which must be legal.
 * @param {Table} table
 * @param {number} state
 * @param {CheckedRoll} roll
 * @param {unknown} tiles
 */
export function readMove(table, state, roll, tiles) {
  const move = readPick(table, state, tiles);
  if (table.moves(state, roll).includes(move)) return move;
  const { reason, equation } = pickOf(table, state, roll, move);
  const why = reason ?? `more tiles are needed for ${equation}`;
  throw new StbError(`[${tilesOf(table, move)}] is no move for the roll ${roll.text}: ${why}`);
}

/**
 * A legal move or, before the roll, number of dice.
 * @type {(table: Table, state: number, roll: CheckedRoll | null, choice: unknown) => number}
 */
export const readChoice = (table, state, roll, choice) =>
  roll ? readMove(table, state, roll, choice) : readDice(table, state, choice);

/**
 * The equation, and what is left to make.
 * @param {Table} table
 * @param {CheckedRoll} roll
 * @param {Map<number, string>} workings What tiles may add up to, and how the faces make it.
 * @param {number} picked
 * @param {number[]} completions
 * @returns {[string, number]}
 */
function equationOf(table, roll, workings, picked, completions) {
  const results = [...workings.keys()];
  const made = sumOf(table, picked);
  const written = tilesOf(table, picked, -1).join(" + ");
  const totals = completions.map((move) => sumOf(table, move));
  // The tiles of a move function need not add up to anything.
  if (typeof table.settings.moves !== "string") {
    const isShort = totals.length > 0 && !completions.includes(picked);
    const ending = isShort ? " + ?" : totals.length ? "" : ", not allowed";
    return [`${picked ? written + ending : "?"} for ${roll.text}`, isShort ? totals[0] - made : 0];
  }
  if (completions.includes(picked)) {
    const tail = bitsOf(picked).length > 1 ? ` = ${written}` : "";
    const working = workings.get(made);
    return [working ? `${working} = ${made}${tail}` : `${written} = ${made}`, 0];
  }
  // A result that can still be made is preferred, and the first of those.
  const aim = results.find((one) => totals.includes(one)) ?? totals[0] ?? results[0] ?? roll.total;
  if (!picked) return [`? = ${listing(results)}`, aim];
  if (completions.length) {
    const working = workings.get(aim);
    return [
      working ? `${working} = ${aim} = ${written} + ?` : `${written} + ? = ${aim}`,
      aim - made,
    ];
  }
  if (workings.has(made)) return [`${written} = ${made}, not allowed`, 0];
  const short = Math.max(...results) - made;
  if (short > 0) return [`${written} can't make ${listing(results)}`, short];
  return [`${written} = ${made}, not ${results.length ? listing(results) : "allowed"}`, aim - made];
}

/**
 * For open tiles that no legal move holds.
 * @param {Table} table
 * @param {number} state
 * @param {CheckedRoll} roll
 * @param {number[]} results
 * @param {number} picked
 */
function whyWrong(table, state, { moves, total, text }, results, picked) {
  const { unlucky, maxTiles, openingTile, moves: rule } = table.settings;
  const mask = state & table.full;
  const holding = moves.filter((move) => (move & picked) === picked);
  if (unlucky.includes(total)) return `${total} is unlucky, so it has no move`;
  if (maxTiles && bitsOf(picked).length > maxTiles)
    return `a move may shut at most ${maxTiles} at a time`;
  if (mask === table.full && holding.length && !holding.some((move) => move & table.openers)) {
    return `the first move must include the ${openingTile}`;
  }
  const gap = holding.includes(picked) && hiddenGap(table, mask ^ picked);
  if (gap) return gap;
  if (rule === "any") {
    const most = Math.max(...results);
    if (!results.length) return `the operations make nothing of ${text}`;
    if (sumOf(table, picked) > most) return `these tiles add up to more than ${most}`;
    if (picked) return `no open tiles can be added to these to make ${listing(results)}`;
  } else if (picked && !holding.length) {
    return `${typeof rule === "string" ? rule : "custom"} moves don't allow these tiles for ${text}`;
  }
  return `the open tiles have no ${picked ? "such " : ""}move for ${text}`;
}
