// The rules between turns: whose turn it is, when the game ends, and the places.

import { countOf, range, sum, zeros } from "../base/lists.js";
import { MAX_ROUNDS } from "../generated/limits.js";

/**
 * A game before a turn, or after its last. It is never changed.
 * @typedef {object} Scoreboard
 * @property {number[]} totals
 * @property {number[]} outInRound Infinity for a seat that is still in.
 * @property {number} rounds The most that can be played.
 * @property {number} end The ending's total, or 0 for none.
 * @property {boolean} eliminates
 * @property {number} firstTo The rounds that win the game, or 0 if rounds aren't counted.
 * @property {number[]} roundsWon
 * @property {number[]} startingTotals These two are empty without `firstTo`.
 * @property {boolean} instantWin
 * @property {number} round
 * @property {number} seat
 * @property {boolean} isOver
 * @property {number} [instantWinner]
 */

/**
 * The game in a situation, with the present round as its first.
 * @param {import("./standings.js").Situation} situation
 * @param {boolean} instantWin
 * @returns {Scoreboard}
 */
export function scoreboardAt(situation, instantWin) {
  const { totals, seat, roundsLeft, end, eliminates, firstTo } = situation;
  return {
    totals,
    outInRound: totals.map((total) => (eliminates && total >= end ? 0 : Infinity)),
    rounds: end || firstTo ? MAX_ROUNDS : roundsLeft + 1,
    end,
    eliminates,
    firstTo,
    roundsWon: firstTo ? (situation.roundsWon ?? zeros(totals.length)) : [],
    startingTotals: firstTo ? (situation.startingTotals ?? totals) : [],
    instantWin: instantWin && totals.length > 1,
    round: 0,
    seat,
    isOver: false,
  };
}

/** @type {(now: Scoreboard, score: number) => Scoreboard} */
export function afterScore(now, score) {
  const { seat, round } = now;
  const next = { ...now, totals: [...now.totals], outInRound: [...now.outInRound] };
  next.totals[seat] += score;
  if (now.eliminates && next.totals[seat] >= now.end) next.outInRound[seat] = round;
  if (now.instantWin && !score) return { ...next, isOver: true, instantWinner: seat };
  const later = next.outInRound.indexOf(Infinity, seat + 1);
  if (later > 0) next.seat = later;
  else closeRound(next);
  return next;
}

/** @param {Scoreboard} next One that is still being made. */
function closeRound(next) {
  const { totals, firstTo } = next;
  const lead = Math.min(...totals);
  if (firstTo && countOf(totals, lead) === 1) {
    next.roundsWon = next.roundsWon.map((won, seat) => won + +(totals[seat] === lead));
  }
  next.isOver = isLastRound(next);
  if (next.isOver) return;
  next.round++;
  next.seat = next.outInRound.indexOf(Infinity);
  if (firstTo) next.totals = next.startingTotals;
}

/**
 * Whether the game ends with this round, whatever the rest of it brings.
 * @param {Scoreboard} now
 */
export function isLastRound({ totals, rounds, round, end, eliminates, firstTo, roundsWon }) {
  if (roundsWon.includes(firstTo)) return true;
  const short = totals.filter((total) => !end || total < end).length;
  return round + 1 === rounds || short < (eliminates ? Math.min(2, totals.length) : totals.length);
}

/**
 * The same game, with the present round as its first.
 * @type {(now: Scoreboard) => Scoreboard}
 */
export const fromHere = (now) => ({
  ...now,
  outInRound: now.outInRound.map((round) => round - now.round),
  rounds: now.end || now.firstTo ? now.rounds : now.rounds - now.round,
  round: 0,
});

/** @type {(now: Scoreboard) => boolean} */
export const beginsRound = ({ outInRound, round, seat }) =>
  outInRound.findIndex((out) => out >= round) === seat;

/**
 * Whether a round can leave the game just as it found it.
 * @type {(now: Scoreboard) => boolean}
 */
export const canRepeat = (now) =>
  leftToPlay(now) > 0 && (now.firstTo > 0 || (now.end > 0 && !now.instantWin));

/**
 * A measure that no turn raises, and only a repeated round keeps.
 * @param {Scoreboard} now
 */
export function leftToPlay(now) {
  const { totals, end, firstTo, roundsWon, rounds, round } = now;
  if (now.isOver) return -1;
  if (firstTo) return sum(roundsWon.map((won) => firstTo - won));
  if (!end) return rounds - round - 1;
  return isLastRound(now) ? 0 : sum(totals.map((total) => Math.max(end - total, 0)));
}

/**
 * The seats that went out in a round that passes a test.
 * @type {(now: Scoreboard, test: (round: number) => boolean) => number[]}
 */
export const seatsOut = ({ outInRound }, test) =>
  range(outInRound.length).filter((seat) => test(outInRound[seat]));

/**
 * The view of the seat to play.
 * @type {(now: Scoreboard) => import("../types/box.js").FullStandings}
 */
export const standingsOf = (now) => ({
  totals: [...now.totals],
  seat: now.seat,
  roundsLeft: now.end || now.firstTo ? null : now.rounds - now.round - 1,
  ending: endingOf(now),
  out: seatsOut(now, isFinite),
  justOut: seatsOut(now, (round) => round === now.round),
  roundsWon: [...now.roundsWon],
  startingTotals: [...now.startingTotals],
});

/** @param {Scoreboard} now */
function endingOf({ end, eliminates, firstTo }) {
  if (firstTo) return { firstTo };
  return end ? (eliminates ? { elimination: end } : { until: end }) : null;
}

/**
 * Each seat's place so far, from 1. Equal seats share one.
 * @param {Scoreboard} now
 */
export function placesOf({ totals, outInRound: out, instantWinner, firstTo, roundsWon }) {
  return totals.map((total, seat) => {
    if (instantWinner !== undefined) return seat === instantWinner ? 1 : 2;
    if (firstTo) return roundsWon.filter((won) => won > roundsWon[seat]).length + 1;
    const ahead = totals.filter((rival, at) =>
      out[at] === out[seat] ? rival < total : out[at] > out[seat],
    );
    return ahead.length + 1;
  });
}
