// Reading a caller's standings.

import { StbError, fieldsOf, wholeNumber, wholeNumbers } from "../base/checks.js";
import { range, sum, zeros } from "../base/lists.js";
import { MAX_ROUNDS, MAX_SEATS } from "../generated/limits.js";

/**
 * Standings without the seats that went out in earlier rounds, and with the others numbered afresh.
 * @typedef {object} Situation
 * @property {number[]} totals Those of eliminated seats are at least `end`.
 * @property {number} seat
 * @property {number} roundsLeft 0 under an ending.
 * @property {number} end The ending's total, or 0 for none.
 * @property {boolean} eliminates
 * @property {number} firstTo The rounds that win the game, or 0 if rounds aren't counted.
 * @property {number[]} [roundsWon] Under `firstTo`; by default, none.
 * @property {number[]} [startingTotals] Under `firstTo`; by default, `totals`.
 * @property {number[]} [seats] The number that each seat has in the game.
 */

/**
 * Null if the seat has no rivals.
 * @param {unknown} standings
 * @returns {Situation | null}
 */
export function readStandings(standings) {
  if (standings == null) return null;
  const fields = ["totals", "seat", "roundsLeft", "ending", "out", "justOut"];
  const given = fieldsOf(standings, "standings", [...fields, "roundsWon", "startingTotals"]);
  const totals = wholeNumbers(given.totals, "totals", MAX_SEATS);
  const last = wholeNumber(totals.length, "the number of totals", 1, MAX_SEATS) - 1;
  const seat = wholeNumber(given.seat, "seat", 0, last);
  const roundsLeft = wholeNumber(given.roundsLeft ?? 0, "roundsLeft", 0, MAX_ROUNDS - 1);
  const { end, eliminates, firstTo } = readEnding(given.ending);
  if (given.ending && roundsLeft) throw new StbError("give roundsLeft or an ending, not both");
  const roundsWon = readRoundsWon(given.roundsWon, totals.length, firstTo);
  const startingTotals = readStartingTotals(given.startingTotals, totals, seat, firstTo);

  const [listed, justOut] = ["out", "justOut"].map((name) => {
    const seats = wholeNumbers(given[name] ?? [], name, MAX_SEATS, 0, last);
    if (seats.length && !eliminates) throw new StbError(`${name} needs an elimination ending`);
    return seats;
  });
  const seats = range(totals.length);
  const reached = seats.filter((other) => eliminates && totals[other] >= end);
  const out = new Set([...listed, ...justOut, ...reached]);
  if (out.has(seat)) throw new StbError(`seat ${seat} is out, so it has no turn`);
  if (justOut.some((other) => other > seat)) {
    throw new StbError(`a seat that plays after seat ${seat} can't be just out`);
  }
  const earlier = reached.filter((other) => other < seat);
  justOut.push(...earlier.filter((other) => !listed.includes(other)));
  // Had all the others gone out in earlier rounds, the game would be over.
  if (!justOut.length && out.size === last) justOut.push(...earlier);

  const contenders = seats.filter((other) => !out.has(other) || justOut.includes(other));
  if (contenders.length < 2) return null;
  return {
    totals: contenders.map((other) => Math.max(totals[other], out.has(other) ? end : 0)),
    seat: contenders.indexOf(seat),
    roundsLeft,
    end,
    eliminates,
    firstTo,
    roundsWon,
    startingTotals,
    seats: contenders,
  };
}

/** @param {unknown} ending */
export function readEnding(ending) {
  const none = { end: 0, eliminates: false, firstTo: 0 };
  if (ending == null) return none;
  const given = Object.entries(fieldsOf(ending, "an ending", ["elimination", "until", "firstTo"]));
  if (given.length !== 1) {
    throw new StbError("an ending is { elimination: 45 }, { until: 100 } or { firstTo: 2 }");
  }
  const [[kind, count]] = given;
  if (kind === "firstTo") return { ...none, firstTo: wholeNumber(count, kind, 1, MAX_ROUNDS) };
  return { ...none, end: wholeNumber(count, kind, 1), eliminates: kind === "elimination" };
}

/**
 * A count for each seat, which only `firstTo` gives a meaning. It is empty if none is given.
 * @type {(given: unknown, name: string, seats: number, firstTo: number) => number[]}
 */
function readCounts(given, name, seats, firstTo) {
  const counts = wholeNumbers(given ?? [], name, MAX_SEATS);
  if (!firstTo && sum(counts)) throw new StbError(`${name} needs a firstTo ending`);
  if (firstTo && counts.length && counts.length !== seats) {
    throw new StbError(`${name} must have one for each seat, so ${seats}, not ${counts.length}`);
  }
  return firstTo ? counts : [];
}

/** @type {(given: unknown, seats: number, firstTo: number) => number[]} */
function readRoundsWon(given, seats, firstTo) {
  const won = readCounts(given, "roundsWon", seats, firstTo);
  if (won.some((count) => count >= firstTo)) {
    throw new StbError(`roundsWon is [${won}], but the game is over at ${firstTo}`);
  }
  if (sum(won) >= MAX_ROUNDS) {
    throw new StbError(`roundsWon is [${won}], but a game ends after ${MAX_ROUNDS} rounds`);
  }
  return firstTo && !won.length ? zeros(seats) : won;
}

/** @type {(given: unknown, totals: number[], seat: number, firstTo: number) => number[]} */
function readStartingTotals(given, totals, seat, firstTo) {
  const starts = readCounts(given, "startingTotals", totals.length, firstTo);
  starts.forEach((start, other) => {
    if (totals[other] < start || (other >= seat && totals[other] > start)) {
      throw new StbError(
        `seat ${other} starts each round at ${start}, ` +
          `so it can't have ${totals[other]} before seat ${seat} plays`,
      );
    }
  });
  return firstTo && !starts.length ? [...zeros(seat), ...totals.slice(seat)] : starts;
}
