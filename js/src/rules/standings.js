// Reading a caller's standings.

import { StbError, fieldsOf, wholeNumber, wholeNumbers } from "../base/checks.js";
import { range } from "../base/lists.js";
import { MAX_ROUNDS, MAX_SEATS } from "../generated/limits.js";

/**
 * Standings without the seats that went out in earlier rounds, and with the others numbered afresh.
 * @typedef {object} Situation
 * @property {number[]} totals Those of eliminated seats are at least `end`.
 * @property {number} seat
 * @property {number} roundsLeft 0 under an ending.
 * @property {number} end The ending's total, or 0 for none.
 * @property {boolean} eliminates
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
  const given = fieldsOf(standings, "standings", fields);
  const totals = wholeNumbers(given.totals, "totals", MAX_SEATS);
  const last = wholeNumber(totals.length, "the number of totals", 1, MAX_SEATS) - 1;
  const seat = wholeNumber(given.seat, "seat", 0, last);
  const roundsLeft = wholeNumber(given.roundsLeft ?? 0, "roundsLeft", 0, MAX_ROUNDS - 1);
  const { end, eliminates } = readEnding(given.ending);
  if (end && roundsLeft) throw new StbError("give roundsLeft or an ending, not both");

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
    seats: contenders,
  };
}

/** @param {unknown} ending */
export function readEnding(ending) {
  if (ending == null) return { end: 0, eliminates: false };
  const given = Object.entries(fieldsOf(ending, "an ending", ["elimination", "until"]));
  if (given.length !== 1) throw new StbError("an ending is { elimination: 45 } or { until: 100 }");
  const [[kind, total]] = given;
  return { end: wholeNumber(total, kind, 1), eliminates: kind === "elimination" };
}
