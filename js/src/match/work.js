// What is within the limits on Hard's thinking. The sums are those of `_match/work.py`, so that
// both languages choose the same method.

import { range, zeros } from "../base/lists.js";
import {
  DECISIVE_PART,
  GOALS_PER_PAIR,
  GOALS_PER_PLAY,
  MATCH_CELL,
  MATCH_STAGE,
  MATCH_STEP,
  MAX_DUEL_SCORE,
  MAX_DUEL_WORK,
  MAX_MATCH_STEPS,
  MAX_RIVALS_STEPS,
  MAX_RIVALS_WORK,
  MAX_ROUNDS,
  MAX_ROUNDS_WON_WORK,
  MAX_THINKING,
  MAX_TO_GO,
  NEGLIGIBLE,
  USUAL_PASSES,
} from "../generated/limits.js";
import { isLastRound, scoreboardAt } from "../rules/scoreboard.js";
import { roundsRace, steadyRound } from "./rounds_won.js";
import { turnsToCome } from "./turns.js";
/** @import { Situation } from "../rules/standings.js" */
/** @import { Match } from "./methods.js" */
/** @import { Turns } from "./turns.js" */

/** @typedef {(import("./spreads.js").Spreads | undefined)[]} Known By seat; the rest play as Hard. */

/** @type {(turns: Turns, situation: Situation) => boolean} */
export function isSolvableLastRound({ scores, goalWork }, { totals, seat }) {
  const later = totals.length - seat - 1;
  return ((scores.length * later * (later + 1)) / 2) * goalWork <= MAX_THINKING;
}

/** @type {(turns: Turns, situation: Situation) => boolean} */
export function isSolvableOverRounds({ highest, goalWork }, situation) {
  if (situation.totals.length > 2 || highest > MAX_DUEL_SCORE) return false;
  const left = 1 + turnsToCome(situation, 0) + turnsToCome(situation, 1);
  return ((highest * left * (left + 1)) / 2) * goalWork <= MAX_DUEL_WORK;
}

/** @type {(turns: Turns, toGo: number[]) => boolean} For two seats. */
export const isSolvableToTotal = (turns, [a, b]) =>
  Math.max(a, b) <= MAX_TO_GO &&
  a * b * GOALS_PER_PAIR * turns.goalWork <= MAX_THINKING &&
  arrivesInTime(turns, Math.min(a, b));

/** @type {(match: Match, situation: Situation) => boolean} */
export function isSolvableRoundsWon(match, situation) {
  const { turns } = match;
  const seats = situation.totals.length;
  const size = roundsWonSize(match, situation, [], Array(seats).fill(true));
  if (!size) return false;
  if (hasAlikeRounds(turns, situation)) return turns.scores.length * turns.goalWork <= MAX_THINKING;
  return size.work <= (seats === 2 ? MAX_DUEL_WORK : MAX_ROUNDS_WON_WORK);
}

/**
 * Whether every round is the same game, however many each seat has won.
 * @type {(turns: Turns, game: { totals: number[], firstTo: number }) => boolean}
 */
export const hasAlikeRounds = ({ instantWin }, { totals, firstTo }) =>
  firstTo > 0 && totals.length === 2 && !instantWin;

/**
 * Whether a seat is all but sure to go this far before the limit on rounds ends the game.
 * @type {(turns: Turns, toGo: number) => boolean}
 */
function arrivesInTime({ instantWin, shutChance }, toGo) {
  const idle = instantWin ? 0 : shutChance;
  return toGo + MAX_ROUNDS * Math.log2((1 + idle) / 2) < Math.log2(NEGLIGIBLE);
}

/**
 * Null if the positions are too many to list, or a game may run into the limit on rounds.
 * @param {Match} match
 * @param {Situation} situation
 * @param {Known} known
 * @param {boolean[]} replies Whether each seat's best play is to be found.
 */
function roundsWonSize(match, situation, known, replies) {
  const { scores, goalWork } = match.turns;
  const { firstTo, roundsWon, startingTotals } = scoreboardAt(situation, false);
  const seats = replies.length;
  const toGo = hasAlikeRounds(match.turns, situation) ? 1 : firstTo - Math.min(...roundsWon);
  const isKept = seats > 2;
  let steps = 0;
  let work = 0;
  for (const [seat, count] of overRounds(match.turns, { ...situation, seat: 0 })) {
    const passes = replies[seat] ? USUAL_PASSES : 1;
    const thinking = replies[seat] ? 0 : scores.length * seats ** 2 * MATCH_CELL;
    const turn = known[seat] ? 0 : GOALS_PER_PLAY * goalWork + thinking;
    const each = scores.length * (isKept ? MATCH_STEP : 4 * MATCH_CELL) + passes * turn;
    steps += toGo ** seats * count * scores.length * +isKept;
    work += toGo ** seats * (count * each + (passes + 2) * MATCH_STAGE);
    if (steps > MAX_MATCH_STEPS) return null;
  }
  const spreads = replies.map((_, seat) => known[seat] ?? match.spreads);
  const odds = steadyRound(spreads, startingTotals);
  const [won, atOnce] = [odds.won, odds.atOnce].map((some) => some.map((p) => DECISIVE_PART * p));
  const withMoreTies = { won, atOnce, tie: 1 - DECISIVE_PART * (1 - odds.tie) };
  return roundsRace(withMoreTies, zeros(seats), toGo, 0).endsInTime ? { steps, work } : null;
}

/**
 * Whether a bound on the positions against known rivals, and on their work, is within the limits.
 * @param {Match} match
 * @param {Situation} situation
 * @param {Known} known
 */
export function canListAgainst(match, situation, known) {
  if (situation.firstTo) {
    const replies = known.map((_, seat) => seat === situation.seat);
    const size = roundsWonSize(match, situation, known, replies);
    return size !== null && size.steps <= MAX_RIVALS_STEPS && size.work <= MAX_RIVALS_WORK;
  }
  const { totals, seat: me, end } = situation;
  const { scores, goalWork } = match.turns;
  const isOpen = end > 0 && !isLastRound(scoreboardAt(situation, false));
  if (isOpen && !arrivesInTime(match.turns, end - Math.min(...totals))) return false;
  let steps = 0;
  let work = 0;
  for (const [seat, count, left] of (isOpen ? underEnding : overRounds)(match.turns, situation)) {
    // A Hard rival thinks afresh in each position, unless only the last seat's reply is to come.
    const hardGoals = left || seat < totals.length - 2 ? scores.length : 1;
    const goals = seat === me ? 1 + +isOpen : known[seat] ? 0 : hardGoals;
    steps += count * scores.length;
    work += count * (scores.length * MATCH_STEP + goals * GOALS_PER_PLAY * goalWork);
    if (steps > MAX_RIVALS_STEPS || work > MAX_RIVALS_WORK) return false;
  }
  return true;
}

/**
 * Each turn to come: its seat, a bound on its positions, and the rounds after it.
 * @typedef {(turns: Turns, situation: Situation) => Iterable<number[]>} Bounds
 */

/** @param {number[]} numbers */
const product = (numbers) => numbers.reduce((all, number) => all * number, 1);

/** @param {number[]} spans The ways that totals within these spans can differ from one another. */
const gaps = (spans) =>
  Number(
    spans.reduce((all, span) => all * BigInt(span), 1n) -
      spans.reduce((all, span) => all * BigInt(span - 1), 1n),
  );

/** @type {Bounds} */
function* overRounds({ scores, highest }, { totals, seat: first, roundsLeft }) {
  const played = totals.map(() => 0);
  for (let left = roundsLeft; left >= 0; left--) {
    for (const seat of range(totals.length).slice(left === roundsLeft ? first : 0)) {
      const spans = played.map((count) => count * highest + 1);
      const bounds = [
        product(spans.map((span, at) => Math.min(span, scores.length ** played[at]))),
      ];
      if (!left && seat) {
        const holders = 2 ** played.slice(0, seat).filter(Boolean).length;
        const isLast = seat === totals.length - 1;
        bounds.push(
          holders *
            (isLast
              ? 2 * scores.length + 1
              : gaps([Math.max(...spans.slice(0, seat)), ...spans.slice(seat)])),
        );
      } else {
        bounds.push(gaps(spans), totals.length === 2 ? 2 * (left + 1) * highest + 3 : Infinity);
      }
      yield [seat, Math.min(...bounds), left];
      played[seat]++;
    }
  }
}

/** @type {Bounds} */
function underEnding({ scores, highest }, { totals, end }) {
  const toGo = totals.map((total) => Math.max(end - total, 1));
  const past = toGo.map((far) =>
    totals.length === 2 ? 0 : Math.min(highest, far * scores.length),
  );
  return totals.map((_, seat) => [
    seat,
    product(toGo.map((far, at) => far + 1 + (at < seat ? past[at] : 0))),
    Infinity,
  ]);
}
