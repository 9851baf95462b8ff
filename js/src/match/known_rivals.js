// What a turn's scores are worth to a seat that knows how some of its rivals play.
// The seat plays its best in its later turns too, so this is a backward induction over the
// scoreboard wherever that is within the limits. Elsewhere it is Hard's estimate, with each known
// rival's own chance of each score.

import { cached, countOf, range, sum } from "../base/lists.js";
import { MATCH_STEP, MAX_RIVALS_STEPS, MAX_RIVALS_WORK } from "../generated/limits.js";
import {
  afterScore,
  isLastRound,
  placesOf,
  scoreboardAt,
  standingsOf,
} from "../rules/scoreboard.js";
import { readStandings } from "../rules/standings.js";
import { completed } from "./dispatch.js";
import { fixedRoundChances } from "./fixed_rounds.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */
/** @import { Situation } from "../rules/standings.js" */
/** @import { Match } from "./dispatch.js" */

/** @typedef {(import("./spreads.js").Spreads | undefined)[]} Known By seat; the rest play as Hard. */

/**
 * @param {Match} match
 * @param {Situation} situation
 * @param {Known} rivals
 */
export function worthAgainst(match, situation, rivals) {
  const { turns } = match;
  const { totals, seat, end, roundsLeft } = situation;
  const now = scoreboardAt(situation, turns.instantWin);
  const playsAgain = (/** @type {number} */ other) =>
    other > seat || (now.outInRound[other] > 0 && !isLastRound(now));
  const known = rivals.map((rival, other) => (playsAgain(other) ? rival : undefined));
  if (!known.some(Boolean)) return match.worth(situation);

  /** @type {(find: (score: number, place: number) => number) => number[]} */
  const unlessSettled = (find) =>
    turns.byScore(1, (score, place) => {
      const settled = match.settled(situation, score);
      return isNaN(settled) ? Math.min(find(score, place), 1) : settled;
    });
  /** @param {number} score Whether only the rest of this round then counts, and its play is known. */
  const isDecided = (score) =>
    known.slice(seat + 1).every(Boolean) &&
    (end ? match.makesLastRound(situation, score) || totals[seat] + score >= end : !roundsLeft);
  if (!turns.scores.every(isDecided) && canBeListed(match, situation, known)) {
    const value = induction(match, seat, known);
    // Positions are shared between rounds, and the limit on rounds is known to be out of reach.
    const start = end ? { ...now, rounds: Infinity } : now;
    return completed(
      unlessSettled((score) => value(afterScore(start, score))),
      () => [],
    );
  }
  const spreads = known.map((rival) => rival ?? match.spreads);
  const ifDecided = fixedRoundChances(turns.scores, spreads, { ...situation, roundsLeft: 0 });
  const exact = unlessSettled((score, place) => (isDecided(score) ? ifDecided[place] : NaN));
  return completed(exact, () => match.estimatedChances(situation, spreads));
}

/**
 * Finds my win chance in any position of the game.
 * @param {Match} match
 * @param {number} me
 * @param {Known} known
 */
function induction(match, me, known) {
  const { turns } = match;
  /** @type {Map<string, number>} */
  const values = new Map();

  /** @param {number[]} worth */
  const bestPlay = (worth) =>
    turns.scratch.solve(worth.map((chance) => -chance)).distribution(turns.lowestScore);

  /** @type {(now: Scoreboard, worth: number[]) => number[]} The chance of each score. */
  function play(now, worth) {
    if (now.seat === me) return bestPlay(worth);
    const hard = () => match.worth(/** @type {Situation} */ (readStandings(standingsOf(now))));
    return known[now.seat]?.byScore ?? bestPlay(hard().chances);
  }

  /** @type {(now: Scoreboard) => number} */
  function value(now) {
    if (now.outInRound[me] < now.round) return 0;
    if (now.isOver) {
      const places = placesOf(now);
      return +(places[me] === 1) / countOf(places, 1);
    }
    const isOpen = now.end > 0 && !isLastRound(now);
    const key = isOpen ? openKey(now) : marginsKey(turns, now);
    return cached(values, key, () => {
      // Under an ending, a round in which every seat scores 0 leads back to the same position.
      const isCircle = isOpen && !now.instantWin && !now.outInRound.includes(now.round);
      const circle = [now];
      while (isCircle && afterScore(circle[0], 0).seat !== now.seat)
        circle.unshift(afterScore(circle[0], 0));
      const worths = circle.map((at) =>
        turns.scores.map((score) => (score || !isCircle ? value(afterScore(at, score)) : 0)),
      );
      // With each seat's play fixed, the value is linear in itself; then my play is found again.
      let guess = worths[0][+isCircle];
      const mostTries = 50;
      for (let tries = 1; ; tries++) {
        let mean = guess;
        let again = +isCircle;
        const means = circle.map((at, step) => {
          worths[step][0] = mean;
          const chances = play(at, worths[step]);
          again *= chances[0];
          return (mean = sum(chances.map((chance, place) => chance * worths[step][place])));
        });
        if (!isCircle) return mean;
        if (Math.abs(mean - guess) <= 1e-13 * mean || tries === mostTries) {
          circle.forEach((at, step) => values.set(openKey(at), means[step]));
          return mean;
        }
        guess = (mean - again * guess) / (1 - again);
      }
    });
  }
  return value;
}

/** @type {(now: Scoreboard) => (number | null)[]} Null for a seat that can no longer win. */
const contending = ({ totals, outInRound, round }) =>
  totals.map((total, seat) => (outInRound[seat] < round ? null : total));

/** @param {Scoreboard} now */
const openKey = (now) => `${now.seat}:${contending(now)}`;

/**
 * The same for games with a set number of turns to come whose margins differ to no effect.
 * @param {import("./turns.js").Turns} turns
 * @param {Scoreboard} now
 */
function marginsKey(turns, now) {
  const left = now.end ? 0 : now.rounds - now.round - 1;
  const totals = contending(now).map((total) => total ?? Infinity);
  const toCome = totals.map((total, seat) => left + +(seat >= now.seat && total < Infinity));
  // No winning total is higher than this, so all the higher ones are alike.
  const beaten = 1 + Math.min(...totals.map((total, seat) => total + toCome[seat] * turns.highest));
  if (sum(toCome) === 1) {
    const lead = Math.min(...totals.slice(0, now.seat));
    return `${now.seat} ${turns.kindOf(lead - totals[now.seat])} ${totals.slice(0, now.seat).map((total) => total === lead)}`;
  }
  const lowest = Math.min(...totals);
  return `${left}/${now.seat} ${totals.map((total) => total < Infinity && Math.min(total, beaten) - lowest)}`;
}

/**
 * Whether a bound on the induction's positions, and on its work, is within the limits.
 * @param {Match} match
 * @param {Situation} situation
 * @param {Known} known
 */
function canBeListed(match, situation, known) {
  const { totals, seat: me, end } = situation;
  const { scores, goalWork } = match.turns;
  const isOpen = end > 0 && !isLastRound(scoreboardAt(situation, false));
  if (isOpen && !match.endsInTime(end - Math.min(...totals))) return false;
  /** Solving a goal and following its play, against just solving it. */
  const playWork = 3;
  let steps = 0;
  let work = 0;
  for (const [seat, count, left] of (isOpen ? underEnding : overRounds)(match.turns, situation)) {
    // A Hard rival thinks afresh in each position, unless only the last seat's reply is to come.
    const hardGoals = left || seat < totals.length - 2 ? scores.length : 1;
    const goals = seat === me ? 1 + +isOpen : known[seat] ? 0 : hardGoals;
    steps += count * scores.length;
    work += count * (scores.length * MATCH_STEP + goals * playWork * goalWork);
    if (steps > MAX_RIVALS_STEPS || work > MAX_RIVALS_WORK) return false;
  }
  return true;
}

/**
 * Each turn to come: its seat, a bound on its positions, and the rounds after it.
 * @typedef {(turns: import("./turns.js").Turns, situation: Situation) => Iterable<number[]>} Bounds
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
