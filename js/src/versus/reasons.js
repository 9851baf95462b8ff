// Why one choice beats another, head to head. Python's _versus/reasons.py gives the method.
// Where the next roll is the seat's own, on its own board alone, the reasons of a turn played alone
// are true. Where it may reopen tiles, or is the rival's, its facts are counted on the machine.

import { sum } from "../base/lists.js";
import { LESSER_PART, SENTENCES } from "../generated/sentences.js";
import { STALLING, TIE, VERSUS_SENTENCES } from "../generated/versus.js";
import {
  exceeds,
  hardestTile,
  longRun,
  oddsFacts,
  ownBoardReasons,
  targetsAgainst,
  verdict,
} from "../players/explaining.js";
import { worded } from "../players/reasons.js";
import { waysOf } from "../rules/dice.js";
import { labelsOf, sumOf } from "../rules/tiles.js";
import {
  NO_MOVE,
  afterMove,
  movesAt,
  orderOf,
  rivalShut,
  throwOf,
  throwsAt,
  winsAtOnce,
} from "./machine.js";
import { hardRanking } from "./seats.js";
import { winChance } from "./solution.js";
/** @import { Aim, Found, Part, Side } from "../players/explaining.js" */
/** @import { Reason } from "../types/box.js" */
/** @import { Option } from "../types/versus.js" */
/** @import { Form } from "./forms.js" */
/** @import { Position } from "./machine.js" */

/**
 * A move, or a throw of so many dice. The other of the two is 0.
 * @typedef {{ move: number, dice: number }} Choice
 */

/** @typedef {Side & { played: number, at: Position }} VersusSide With its signed move, and what follows. */

export const ALL_SENTENCES = { ...SENTENCES, ...VERSUS_SENTENCES };

/**
 * @param {Form} form
 * @param {Position} position
 * @param {(Choice & { option: Option })[]} choices The best, and any other.
 * @returns {Reason}
 */
export function reasonFor(form, position, choices) {
  const named = choices.map(({ move, dice }) => dice || labelsOf(form.table, Math.abs(move), -1));
  const [best, other] = choices.map(({ move }) => move < 0);
  const verbs = best || other ? { best_reopens: best, other_reopens: !!other } : {};
  if (choices.length === 1) return worded("only-choice", named, verbs);
  const [first, second] = choices.map((choice) => sideOf(form, position, choice));
  if (Math.abs(first.worth - second.worth) <= TIE + STALLING) second.worth = first.worth;
  const [[code, facts]] = trueReasons(form, position, first, second);
  return worded(code, named, { ...facts, ...verbs }, ALL_SENTENCES);
}

/** @type {(form: Form, position: Position, move: number) => Position} */
const afterChoice = (form, position, move) => (move ? afterMove(form, position, move) : position);

/**
 * What a choice leaves, with the dice in the hand that next rolls on the seat's board.
 * @type {(form: Form, position: Position, move: number) => Position}
 */
export function nextRoller(form, position, move) {
  const at = afterChoice(form, position, move);
  return form.sharesBoard ? at : { ...at, seat: position.seat };
}

/**
 * The weights of a throw's rolls that can win, and of those that have a move.
 * @type {(form: Form, at: Position, dice: number) => { winning: number, moving: number }}
 */
export function nextRoll(form, at, dice) {
  let [winning, moving] = [0, 0];
  for (const roll of form.table.rolls([dice])) {
    const moves = movesAt(form, at, roll);
    if (moves.length) moving += roll.ways;
    if (moves.some((move) => winsAtOnce(form, at, move))) winning += roll.ways;
  }
  return { winning, moving };
}

/**
 * What the next hint on the seat's board advises; 0 if that may depend on rivals' rolls.
 * @type {(form: Form, position: Position, move: number) => number}
 */
function nextDice(form, position, move) {
  const [at, rolling] = [afterMove(form, position, move), nextRoller(form, position, move)];
  if (at.winners.length) return 0;
  const throws = throwsAt(form, rolling);
  if (throws.length === 1) return throws[0];
  const later = [rolling];
  if (at.seat !== rolling.seat) {
    if (orderOf(at).length > 2) return 0;
    const rolls = throwsAt(form, at).flatMap((dice) => throwOf(form, at, dice));
    later.push(...rolls.flatMap(({ offered }) => offered));
  }
  const playing = later.filter(({ winners }) => !winners.length);
  const [advised, ...others] = new Set(playing.map((one) => hardRanking(form, one, null)[0]));
  return others.length ? 0 : advised;
}

/** @type {(form: Form, position: Position, choice: Choice & { option: Option }) => VersusSide} */
function sideOf(form, position, { move, dice, option }) {
  const { seat } = position;
  const at = afterChoice(form, position, move);
  const worth = option.value;
  let stuck = worth;
  if (!at.winners.length) {
    // What a miss would cost if the seat rolled now, which is close to what its next one costs.
    const rolling = { ...at, seat };
    stuck = winChance(form, afterMove(form, rolling, NO_MOVE), seat).chance;
    if (at.seat !== seat && !form.sharesBoard)
      stuck += worth - winChance(form, rolling, seat).chance;
  }
  // Nowhere else does a board go as it would alone.
  const { expectedScore, shutChance } =
    form.miss === "ends" ? option : { expectedScore: 0, shutChance: 0 };
  return {
    move: Math.abs(move),
    played: move,
    at,
    state: at.boards[seat],
    dice: dice || nextDice(form, position, move),
    worth,
    stuck,
    isEstimate: option.isEstimate,
    expectedScore,
    shutChance,
  };
}

/**
 * The most telling first.
 * @param {Form} form
 * @param {Position} position
 * @param {VersusSide} best
 * @param {VersusSide} other
 * @returns {Generator<Found>}
 */
function* trueReasons(form, position, best, other) {
  const { table, players } = form;
  /** @type {Aim} */
  let aim = { goal: "win", top: 1, targets: [] };
  if (position.ended.length && orderOf(position).length === 1) {
    const tie = Math.min(...position.ended.map((seat) => table.score(position.boards[seat])));
    aim = { ...aim, targets: targetsAgainst(players.match.turns, tie, "win", true), isLast: true };
  }
  if (best.played < 0 && winsAtOnce(form, position, best.played)) yield ["reopens-last"];
  const plain = verdict(table, best, other, aim);
  if (plain) yield plain;
  if (form.reopens || form.sharesBoard) {
    // Rounded, so that the solver's last digits never decide between equal parts.
    const gap = best.worth - other.worth;
    const parts = [...partsOfGap(form, position, best, other)]
      .map(([part, found]) => ({ part: Number((part / gap).toFixed(6)), found }))
      .sort((a, b) => b.part - a.part);
    for (const { part, found } of parts) if (exceeds(part, LESSER_PART)) yield found;
    if (best.played) yield* (form.reopens ? waysToWin : outlasts)(form, position, best, other);
    // The board outlives a miss, so its odds count time and again.
    if (form.miss === "passes")
      for (const { part, found } of parts) if (part > 0 && found[0] === "safer") yield found;
  } else {
    for (const found of ownBoardReasons(table, best, other, aim))
      if (form.miss === "ends" || found[0] !== "fewer-points") yield found;
  }
  yield longRun(best, aim);
}

/**
 * What the best choice has over the other by the next roll.
 * @param {Form} form
 * @param {Position} position
 * @param {VersusSide} best
 * @param {VersusSide} other
 * @returns {Generator<Part>}
 */
function* partsOfGap(form, { seat }, best, other) {
  const { table } = form;
  if (best.at.winners.length || other.at.winners.length) return;
  const [its, others] = [best, other].map(({ at, dice }) => nextRoll(form, at, dice));
  /** @param {"winning" | "moving"} figure */
  const factsOf = (figure) =>
    oddsFacts(table, [its[figure], best.dice], [others[figure], other.dice]);
  const moreMoves = its.moving - others.moving;
  if (best.at.seat !== seat) {
    const part = (-moreMoves / (others.moving || 1)) * (1 - other.worth);
    yield [part, ["denies-move", factsOf("moving")]];
    return;
  }
  const moreWins = (its.winning - others.winning) / waysOf(table.settings.dice);
  yield [moreWins * (1 - other.worth), ["win-next", factsOf("winning")]];
  const atRisk = Math.max(best.worth - best.stuck, 0);
  yield [(moreMoves / (its.moving || 1)) * atRisk, ["safer", factsOf("moving")]];
  /** @param {number} one */
  function totalsOf(one) {
    const [total, otherTotal] = [best, other].map(({ at }) => sumOf(table, at.boards[one]));
    return { total, other_total: otherTotal };
  }
  const [rivals, own] = [totalsOf(1 - seat), totalsOf(seat)];
  if (rivals.total > rivals.other_total) yield [best.stuck - other.stuck, ["sets-back", rivals]];
  if (own.total < own.other_total) yield [best.stuck - other.stuck, ["gets-ahead", own]];
}

/**
 * A seat that reopens has two boards to clear: its own, and the rival's shut tiles.
 * @param {Form} form
 * @param {Position} position
 * @param {VersusSide} best
 * @param {VersusSide} other
 * @returns {Generator<Found>}
 */
function* waysToWin(form, position, best, other) {
  const { table } = form;
  const [own, rivals] = [position.boards[position.seat], rivalShut(form, position)];
  const inBoth = best.played * other.played > 0 ? best.move & other.move : 0;
  /** @type {(side: VersusSide) => [number, number]} */
  const inView = ({ played, move }) => [played > 0 ? own : rivals, move - inBoth];
  const facts = hardestTile(table, table.throws(own), inView(best), inView(other));
  if (facts) yield [Math.min(best.played, other.played) > 0 ? "hard-tile" : "rare-chance", facts];

  const [total, otherTotal] = [best, other].map(({ played }) => {
    const ways = [own - Math.max(played, 0), ...(rivals ? [rivals + Math.min(played, 0)] : [])];
    return Math.min(...ways.map((tiles) => sumOf(table, tiles)));
  });
  if (total < otherTotal) yield ["nearer-win", { total, other_total: otherTotal }];
}

/**
 * On a shared board, whether fewer pairs of the next two rolls lose, if both seats follow hints.
 * @type {(form: Form, position: Position, best: VersusSide, other: VersusSide) => Found[]}
 */
function outlasts(form, { seat }, best, other) {
  const { table } = form;
  /** @type {(at: Position, rolls: number) => number} */
  function waysToLose(at, rolls) {
    if (at.winners.length || !rolls)
      return at.winners.includes(1 - seat) ? waysOf(table.settings.dice) ** rolls : 0;
    const each = table.rolls([hardRanking(form, at, null)[0]]).map((roll) => {
      const [move] = hardRanking(form, at, roll);
      return roll.ways * waysToLose(afterMove(form, at, move), rolls - 1);
    });
    return sum(each);
  }
  return waysToLose(best.at, 2) < waysToLose(other.at, 2) ? [["outlasts"]] : [];
}
