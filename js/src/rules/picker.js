// What a tile picker says: the equation so far, and why a pick is wrong.

import { listing } from "../base/checks.js";
import { bitsOf, distinct } from "../base/lists.js";
import { filled } from "../base/wording.js";
import { emptyMove, moveCovered, notAMove } from "../generated/refusals.js";
import { PICKS } from "../generated/sentences.js";
import { resultsOf } from "./move_rules.js";
import { readDice, ruleOf } from "./rolls.js";
import { usesOperations } from "./settings.js";
import { hiddenGap, labelsOf, readPick, sumOf, tilesOf } from "./tiles.js";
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
  const legal = table.moves(state, roll);
  const completions = legal.filter((move) => (move & picked) === picked);
  const addable = completions.reduce((tiles, move) => tiles | (move ^ picked), 0);
  const [equation, remaining] = equationOf(table, roll, picked, completions, legal);
  const [code, facts] = completions.length ? [null, {}] : whyWrong(table, state, roll, picked);
  const isLegal = completions.includes(picked);
  return {
    isLegal,
    move: isLegal ? tilesOf(table, picked) : null,
    remaining,
    completions: completions.map((move) => tilesOf(table, move)),
    nextTiles: tilesOf(table, addable),
    equation,
    reason: code && filled(PICKS[code], facts),
    code,
    facts,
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
  const legal = table.moves(state, roll);
  if (legal.includes(move)) return move;
  if (!move) throw emptyMove();
  const labels = labelsOf(table, move, -1);
  /** @param {number} mask */
  const numbersOf = (mask) => `${labelsOf(table, mask)}`.replace(/[fb]/g, "");
  const gap = hiddenGap(table, state ^ move);
  if (gap && legal.map(numbersOf).includes(numbersOf(move)))
    throw moveCovered({ tiles: labels, ...gap });
  throw notAMove({
    tiles: labels,
    ...movesFacts(table, state, roll),
    open: labelsOf(table, state),
  });
}

/** @type {(table: Table, state: number, roll: CheckedRoll) => Record<"roll" | "moves", unknown>} */
export const movesFacts = (table, state, roll) => ({
  roll: roll.given,
  moves: table.moves(state, roll).map((move) => labelsOf(table, move, -1)),
});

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
 * @param {number} picked
 * @param {number[]} completions
 * @param {number[]} legal
 * @returns {[string, number]}
 */
function equationOf(table, roll, picked, completions, legal) {
  const workings = resultsOf(table.settings, roll.faces);
  const made = sumOf(table, picked);
  const written = tilesOf(table, picked, -1).join(" + ");
  const totals = (completions.length ? completions : legal).map((move) => sumOf(table, move));
  // The tiles of a move function need not add up to anything.
  if (typeof table.settings.moves !== "string") {
    const isShort = completions.length > 0 && !completions.includes(picked);
    const ending = isShort ? " + ?" : completions.length ? "" : ", not allowed";
    return [
      `${picked ? written + ending : "?"} for ${roll.faces.join("+")}`,
      isShort ? totals[0] - made : 0,
    ];
  }
  if (completions.includes(picked)) {
    const tail = bitsOf(picked).length > 1 ? ` = ${written}` : "";
    const working = workings.get(made);
    return [working ? `${working} = ${made}${tail}` : `${written} = ${made}`, 0];
  }
  // Only what can be played is asked for, the roll's own results first.
  const aims = [...new Set([...workings.keys(), ...totals])].filter(
    (one) => totals.includes(one) || !totals.length,
  );
  const aim = aims[0] ?? roll.total;
  if (!picked) return [`? = ${listing(aims)}`, aim];
  if (completions.length) {
    const working = workings.get(aim);
    return [
      working ? `${working} = ${aim} = ${written} + ?` : `${written} + ? = ${aim}`,
      aim - made,
    ];
  }
  if (workings.has(made) || aims.includes(made)) return [`${written} = ${made}, not allowed`, 0];
  const short = Math.max(...aims) - made;
  if (short > 0) return [`${written} can't make ${listing(aims)}`, short];
  return [`${written} = ${made}, not ${aims.length ? listing(aims) : "allowed"}`, aim - made];
}

/**
 * For open tiles that no legal move holds: one of the codes in `PICKS`, and its facts.
 * @type {(table: Table, state: number, roll: CheckedRoll, picked: number) => [string, Record<string, unknown>]}
 */
function whyWrong(table, state, outcome, picked) {
  const { settings } = table;
  const { unlucky, maxTiles: most, openingTile, moves: rule } = settings;
  const { total, given: roll } = outcome;
  const mask = state & table.full;
  const legal = table.moves(state, outcome);
  const holding = outcome.moves.filter((move) => (move & picked) === picked);
  if (unlucky.includes(total)) return ["unlucky-roll", { total }];
  if (most && bitsOf(picked).length > most) return ["too-many-picked", { most }];
  if (mask === table.full && holding.length && !holding.some((move) => move & table.openers))
    return ["opening-tile", { tile: `${openingTile}` }];
  const gap = hiddenGap(table, mask ^ picked);
  if (gap) return ["tile-covered", gap];
  if (!resultsOf(settings, outcome.faces).size) return ["no-result", { roll }];
  if (picked && rule === "any" && !usesOperations(settings))
    return [sumOf(table, picked) > total ? "over-total" : "dead-end", { total }];
  if (!legal.length) return ["no-move", { roll }];
  const allowed = movesFacts(table, state, outcome);
  const totals = distinct(legal.map((move) => sumOf(table, move)));
  if (rule === "any") return ["wrong-result", { ...allowed, totals }];
  if (holding.length) return ["rest-not-open", allowed];
  return ["not-allowed", { ...allowed, rule: ruleOf(settings) }];
}
