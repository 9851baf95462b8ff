// Which method gives Hard its win chance after each score of a turn.
// The order and the limits are those of `_match/hard_turn/dispatch.py`, so that both choose alike.

import { Duel } from "./duel.js";
import { DuelToTotal } from "./duel_to_total.js";
import { fixedRoundChances } from "./fixed_rounds.js";
import { lastRoundChances } from "./last_round.js";
import { range } from "../base/lists.js";
import { openEndedChances } from "./open_ended.js";
import { Spreads } from "./spreads.js";
import {
  MAX_DUEL_SCORE,
  MAX_DUEL_WORK,
  MAX_ROUNDS,
  MAX_THINKING,
  MAX_TO_GO,
} from "../generated/limits.js";
import { turnsToCome } from "./turns.js";
/** @import { Situation } from "../rules/standings.js" */

/** @typedef {(place: number) => number | null} Finder The exact win chance after a score, if any. */

/**
 * Solves for every score when the first is asked about.
 * @param {() => number[]} solve
 * @returns {Finder}
 */
function finder(solve) {
  /** @type {number[] | undefined} */
  let chances;
  return (place) => (chances ??= solve())[place];
}

/**
 * The win chance after each score, and the same with NaN for those that are estimates.
 * @typedef {{ chances: number[], exact: number[] }} Worth
 */

/** @type {(exact: number[], estimate: () => number[]) => Worth} */
export function completed(exact, estimate) {
  const estimates = exact.some(isNaN) ? estimate() : [];
  const chances = exact.map((known, at) =>
    isNaN(known) ? Math.min(Math.max(estimates[at], 0), 1) : known,
  );
  return { chances, exact };
}

export class Match {
  #duel;
  #duelToTotal;
  /** @type {Spreads | undefined} */
  #spreads;

  /** @param {import("./turns.js").Turns} turns */
  constructor(turns) {
    this.turns = turns;
    this.#duel = new Duel(turns);
    this.#duelToTotal = new DuelToTotal(turns);
  }

  /** Of turns that are played for the lowest score. */
  get spreads() {
    const { lowestScore } = this.turns;
    return (this.#spreads ??= new Spreads(this.turns, lowestScore.distribution(lowestScore)));
  }

  /**
   * @param {Situation} situation
   * @returns {Worth}
   */
  worth(situation) {
    return completed(this.#exactChances(situation), () => this.estimatedChances(situation));
  }

  /**
   * The win chance after each score, where it is known exactly, and otherwise NaN.
   * @param {Situation} situation
   */
  #exactChances(situation) {
    const find = situation.end ? this.#underEnding(situation) : this.#overRounds(situation);
    return this.turns.byScore(1, (score, place) => find(place) ?? this.settled(situation, score));
  }

  /**
   * @param {Situation} situation
   * @returns {Finder}
   */
  #overRounds(situation) {
    const { totals, seat, roundsLeft } = situation;
    const { highest, goalWork } = this.turns;
    const lastRound = this.#lastRound(situation);
    if (!roundsLeft && lastRound) return lastRound;
    const left = turnsToCome(situation, 0) + turnsToCome(situation, 1);
    const work = ((highest * (left + 1) * (left + 2)) / 2) * goalWork;
    if (totals.length > 2 || highest > MAX_DUEL_SCORE || work > MAX_DUEL_WORK) return () => null;
    return finder(() => this.#duel.after(left, totals[1 - seat] - totals[seat]));
  }

  /**
   * Under an ending, each score has its own method.
   * @param {Situation} situation
   * @returns {Finder}
   */
  #underEnding(situation) {
    const lastRound = this.#lastRound(situation);
    const toTotal = this.#toTotal(situation);
    return (place) => {
      const isLast = this.makesLastRound(situation, this.turns.scores[place]);
      if (toTotal && (!isLast || situation.totals.length === 2)) return toTotal(place);
      return lastRound && isLast ? lastRound(place) : null;
    };
  }

  /**
   * Null if it would be too much work.
   * @param {Situation} situation
   */
  #lastRound(situation) {
    const later = situation.totals.length - situation.seat - 1;
    const goals = (this.turns.scores.length * later * (later + 1)) / 2;
    if (goals * this.turns.goalWork > MAX_THINKING) return null;
    return finder(() => lastRoundChances(this.turns, situation));
  }

  /**
   * Null unless just two seats are short of the ending's total, and near enough to it.
   * @param {Situation} situation
   */
  #toTotal({ totals, seat, end }) {
    const short = range(totals.length).filter((other) => totals[other] < end);
    const me = short.indexOf(seat);
    const [a, b] = short.map((other) => end - totals[other]);
    if (short.length !== 2 || me < 0 || Math.max(a, b) > MAX_TO_GO) return null;
    const goalsPerPair = 12;
    const work = a * b * goalsPerPair * this.turns.goalWork;
    if (work > MAX_THINKING || !this.endsInTime(Math.min(a, b))) return null;
    return finder(() => this.#duelToTotal.after(me, a, b).map((shares) => shares[me]));
  }

  /**
   * The win chance after each score, if no later turn heeds the standings.
   * @param {Situation} situation
   * @param {Spreads[]} spreads For each seat.
   */
  estimatedChances(situation, spreads = situation.totals.map(() => this.spreads)) {
    const { scores, highest } = this.turns;
    if (!situation.end) return fixedRoundChances(scores, spreads, situation);
    if (Math.max(...situation.totals) + MAX_ROUNDS * highest < situation.end) {
      return fixedRoundChances(scores, spreads, { ...situation, roundsLeft: MAX_ROUNDS - 1 });
    }
    return openEndedChances(scores, spreads, situation);
  }

  /**
   * About the work of one turn's worth, without the tables that last through a game.
   * @param {Situation} situation
   */
  thinkingWork({ totals, seat, end }) {
    const { scores, highest, goalWork } = this.turns;
    const lastRound = Math.min(
      scores.length * (totals.length - seat - 1) ** 2 * goalWork,
      MAX_THINKING,
    );
    const rounds = Math.min((6 * end) / highest + 20, MAX_ROUNDS);
    const points = Math.min(end, 1024) + Math.min(highest, 2048);
    /** For a pair of seats at one total in one round of an estimate, in links of a solved goal. */
    const estimateWork = 200;
    return end
      ? rounds * points * totals.length * (points + estimateWork * totals.length)
      : lastRound;
  }

  /**
   * Whether a seat is all but sure to go this far before the limit on rounds ends the game.
   * @param {number} toGo
   */
  endsInTime(toGo) {
    const idle = this.turns.instantWin ? 0 : this.turns.shutChance;
    return toGo + MAX_ROUNDS * Math.log2((1 + idle) / 2) < Math.log2(1e-15);
  }

  /**
   * Whether the game is sure to end with this round, after this score.
   * @param {Situation} situation
   * @param {number} score
   */
  makesLastRound({ totals, seat, end, eliminates }, score) {
    const added = (/** @type {number} */ other) =>
      other > seat ? this.turns.best : other < seat ? 0 : score;
    const reached = totals.filter((total, other) => total + added(other) >= end).length;
    return reached >= (eliminates ? totals.length - 1 : 1);
  }

  /**
   * 1 or 0 if the scores that can happen after this one leave no doubt, and otherwise NaN.
   * @param {Situation} situation
   * @param {number} score
   */
  settled(situation, score) {
    const { totals, seat, roundsLeft, end } = situation;
    const { best, worst, instantWin, shutChance } = this.turns;
    const rivals = range(totals.length).filter((other) => other !== seat);
    /** @type {(other: number, each: number) => number} */
    const final = (other, each) =>
      totals[other] - totals[seat] + turnsToCome(situation, other) * each;
    const isAhead = rivals.every((other) => final(seat, worst) + score < final(other, best));
    const isBehind = rivals.some((other) => final(seat, best) + score > final(other, worst));
    const canWinAtOnce = instantWin && shutChance > 0;
    const isLast = !end || this.makesLastRound(situation, score);
    const rivalsPlay = roundsLeft || seat < rivals.length;
    if (isAhead && isLast && !(canWinAtOnce && rivalsPlay)) return 1;
    const isDone = isLast || totals[seat] + score >= end;
    return isBehind && isDone && !(canWinAtOnce && roundsLeft) ? 0 : NaN;
  }
}
