// The one place that chooses how Hard finds its win chance after each score of a turn.
// The order is that of `_match/methods.py`, so that both languages choose alike.

import { countOf, range, recent } from "../base/lists.js";
import {
  MATCH_STEP,
  MAX_DUEL_SCORE,
  MAX_ROUNDS,
  MAX_THINKING,
  MAX_TO_GO,
} from "../generated/limits.js";
import { scoreboardAt } from "../rules/scoreboard.js";
import { AnySeats } from "./any_seats.js";
import { fixedRoundChances } from "./fixed_rounds.js";
import { Induction } from "./induction.js";
import { lastRoundChances } from "./last_round.js";
import { openEndedChances } from "./open_ended.js";
import { raceAfter, roundsWonChances } from "./rounds_won.js";
import { Spreads } from "./spreads.js";
import { turnsToCome } from "./turns.js";
import { TwoSeats } from "./two_seats.js";
import {
  hasAlikeRounds,
  isSolvableLastRound,
  isSolvableOverRounds,
  isSolvableRoundsWon,
  isSolvableToTotal,
} from "./work.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */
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
  /** @type {Map<string, Induction>} Hard's values last from turn to turn. */
  #inductions = new Map();
  /** @type {Spreads | undefined} */
  #spreads;

  /** @param {import("./turns.js").Turns} turns */
  constructor(turns) {
    this.turns = turns;
  }

  /** Of turns that are played for the lowest score. */
  get spreads() {
    return (this.#spreads ??= new Spreads(this.turns, this.turns.lowestScoreChances));
  }

  /**
   * @param {Situation} situation
   * @returns {Worth}
   */
  worth(situation) {
    const { turns } = this;
    const { end, firstTo, roundsLeft } = situation;
    /** @type {Finder | null} */
    let find = null;
    if (end) find = this.#underEnding(situation);
    else if (!firstTo && !roundsLeft) find = this.#lastRound(situation);
    if (
      !find &&
      (firstTo ? isSolvableRoundsWon(this, situation) : isSolvableOverRounds(turns, situation))
    ) {
      return this.#asHard(situation);
    }
    const exact = turns.byScore(1, (score, at) => find?.(at) ?? this.settled(situation, score));
    return completed(exact, () => this.estimatedChances(situation));
  }

  /** @param {Situation} situation */
  #asHard(situation) {
    const now = scoreboardAt(situation, this.turns.instantWin);
    const wins = hasAlikeRounds(this.turns, now) ? 1 : now.firstTo;
    const induction = recent(this.#inductions, `${now.end} ${wins} ${now.startingTotals}`, () =>
      this.inductionFor(
        { ...now, totals: now.totals.map(() => 0) },
        now.totals.map(() => undefined),
      ),
    );
    return this.solvedWorth(induction, now);
  }

  /**
   * For this game and all that it can lead to.
   * @param {Scoreboard} now
   * @param {import("./induction.js").SeatPlay[]} plays
   */
  inductionFor({ totals, end, firstTo }, plays) {
    const { turns } = this;
    const hasFewMargins = end || firstTo || turns.highest <= MAX_DUEL_SCORE;
    const farthest = totals.map((total) => Math.max(end - total, 1));
    const replying = range(plays.length).filter((seat) => !plays[seat]);
    const isDuel = plays.length === 2 && hasFewMargins;
    return new Induction(
      turns,
      isDuel ? new TwoSeats(turns, farthest) : new AnySeats(turns, replying),
      plays,
    );
  }

  /**
   * Where every round is the same game, the induction solves a game to one win, and the rest is a
   * race. The standings don't say how many rounds were tied, and so how near its limit is.
   * @param {Induction} induction
   * @param {Scoreboard} now
   * @returns {Worth}
   */
  solvedWorth(induction, now) {
    if (!hasAlikeRounds(this.turns, now)) {
      const chances = induction.afterScores(now);
      return { chances, exact: chances };
    }
    const { seat, startingTotals } = now;
    const single = { ...now, firstTo: 1, roundsWon: [0, 0] };
    const { share, again } = induction.atStart(
      { ...single, totals: startingTotals, seat: 0 },
      seat,
    );
    const won = [0, 1].map((other) => (other === seat ? share : 1 - share) * (1 - again));
    const [best, worst] = [seat, 1 - seat].map((winner) =>
      raceAfter({ won, atOnce: [0, 0], tie: again }, now, winner),
    );
    const chances = induction
      .afterScores(single)
      .map((inRound) => Math.min(worst.share + (best.share - worst.share) * inRound, 1));
    return {
      chances,
      exact: best.endsInTime && worst.endsInTime ? chances : chances.map(() => NaN),
    };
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
    if (!isSolvableLastRound(this.turns, situation)) return null;
    return finder(() => lastRoundChances(this.turns, situation));
  }

  /**
   * Null unless just two seats are short of the ending's total, and near enough to it.
   * @param {Situation} situation
   */
  #toTotal({ totals, seat, end }) {
    const short = range(totals.length).filter((other) => totals[other] < end);
    const toGo = short.map((other) => end - totals[other]);
    if (short.length !== 2 || !short.includes(seat) || !isSolvableToTotal(this.turns, toGo)) {
      return null;
    }
    // For two seats, both endings are the same game, whatever their total.
    const duel = { roundsLeft: 0, end: MAX_TO_GO, eliminates: false, firstTo: 0 };
    const both = { totals: toGo.map((far) => MAX_TO_GO - far), seat: short.indexOf(seat) };
    return finder(() => this.#asHard({ ...duel, ...both }).chances);
  }

  /**
   * The win chance after each score, if no later turn heeds the standings.
   * @param {Situation} situation
   * @param {Spreads[]} spreads For each seat.
   */
  estimatedChances(situation, spreads = situation.totals.map(() => this.spreads)) {
    const { scores, highest } = this.turns;
    if (situation.firstTo) return roundsWonChances(scores, spreads, scoreboardAt(situation, false));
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
  thinkingWork({ totals, seat, end, firstTo }) {
    const { scores, highest, goalWork } = this.turns;
    if (firstTo) return scores.length * totals.length ** 2 * MATCH_STEP;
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
    const result = this.#settledByTotals(situation, score);
    const { totals, seat, firstTo, roundsWon = [] } = situation;
    if (!firstTo || isNaN(result)) return result;
    // That was only the round. It decides the game if its winner is known, and was one short.
    const lead = Math.min(...totals.slice(0, seat));
    const isKnown = seat === totals.length - 1 && countOf(totals.slice(0, seat), lead) === 1;
    const winner = result ? seat : isKnown ? totals.indexOf(lead) : -1;
    return roundsWon[winner] === firstTo - 1 ? result : NaN;
  }

  /** @type {(situation: Situation, score: number) => number} */
  #settledByTotals(situation, score) {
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
