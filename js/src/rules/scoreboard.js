// The rules between turns: whose turn it is, when the game ends, and the places.

import { range } from "../base/lists.js";
import { MAX_ROUNDS } from "../generated/limits.js";

/**
 * A game before a turn, or after its last. It is never changed.
 * @typedef {object} Scoreboard
 * @property {number[]} totals
 * @property {number[]} outInRound Infinity for a seat that is still in.
 * @property {number} rounds The most that can be played.
 * @property {number} end The ending's total, or 0 for none.
 * @property {boolean} eliminates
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
export const scoreboardAt = ({ totals, seat, roundsLeft, end, eliminates }, instantWin) => ({
  totals,
  outInRound: totals.map((total) => (eliminates && total >= end ? 0 : Infinity)),
  rounds: end ? MAX_ROUNDS : roundsLeft + 1,
  end,
  eliminates,
  instantWin: instantWin && totals.length > 1,
  round: 0,
  seat,
  isOver: false,
});

/** @type {(now: Scoreboard, score: number) => Scoreboard} */
export function afterScore(now, score) {
  const { seat, round } = now;
  const next = { ...now, totals: [...now.totals], outInRound: [...now.outInRound] };
  next.totals[seat] += score;
  if (now.eliminates && next.totals[seat] >= now.end) next.outInRound[seat] = round;
  if (now.instantWin && !score) return { ...next, isOver: true, instantWinner: seat };
  const later = next.outInRound.indexOf(Infinity, seat + 1);
  if (later > 0) next.seat = later;
  else if (isLastRound(next)) next.isOver = true;
  else [next.round, next.seat] = [round + 1, next.outInRound.indexOf(Infinity)];
  return next;
}

/**
 * Whether the game ends with this round, whatever the rest of it brings.
 * @param {Scoreboard} now
 */
export function isLastRound({ totals, rounds, round, end, eliminates }) {
  const short = totals.filter((total) => !end || total < end).length;
  return round + 1 === rounds || short < (eliminates ? Math.min(2, totals.length) : totals.length);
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
  roundsLeft: now.end ? null : now.rounds - now.round - 1,
  ending: now.end ? (now.eliminates ? { elimination: now.end } : { until: now.end }) : null,
  out: seatsOut(now, isFinite),
  justOut: seatsOut(now, (round) => round === now.round),
});

/**
 * Each seat's place so far, from 1. Equal seats share one.
 * @param {Scoreboard} now
 */
export function placesOf({ totals, outInRound: out, instantWinner }) {
  return totals.map((total, seat) => {
    if (instantWinner !== undefined) return seat === instantWinner ? 1 : 2;
    const ahead = totals.filter((rival, at) =>
      out[at] === out[seat] ? rival < total : out[at] > out[seat],
    );
    return ahead.length + 1;
  });
}
