// The positions of any match, found by following its scores on the scoreboard.

import { cached, countOf, sum } from "../base/lists.js";
import { afterScore, fromHere, isLastRound, leftToPlay, placesOf } from "../rules/scoreboard.js";
/** @import { Scoreboard } from "../rules/scoreboard.js" */

/** A `Listing`, in which positions that can't differ in their result share a number. */
export class AnySeats {
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** @type {Scoreboard[]} */
  #positions = [];
  /** @type {Map<number, Int32Array>} */
  #leads = new Map();

  /**
   * @param {import("./turns.js").Turns} turns
   * @param {number[]} seats Once these are all out, the rest of a game is of no interest.
   */
  constructor(turns, seats) {
    this.turns = turns;
    this.seats = seats;
  }

  get count() {
    return this.#positions.length;
  }

  /** @param {Scoreboard} now */
  numberOf(now) {
    const isOver = now.isOver || this.seats.every((seat) => now.outInRound[seat] < now.round);
    const isOpen = now.end > 0 && !isLastRound(now);
    let key = isOver ? `${placesOf(now)}` : isOpen ? openKey(now) : marginsKey(this.turns, now);
    if (now.firstTo && !isOver) key += ` ${now.roundsWon}`;
    return cached(this.#numbers, key, () => this.#positions.push({ ...fromHere(now), isOver }) - 1);
  }

  /** @param {number} number */
  at(number) {
    return this.#positions[number];
  }

  /** @param {number} number */
  stageOf(number) {
    return this.at(number);
  }

  /** @param {number} number */
  leftAt(number) {
    return leftToPlay(this.at(number));
  }

  /** @param {Scoreboard} now */
  leadsFrom(now) {
    const { scores } = this.turns;
    const leads = new Int32Array(scores.length);
    /** @param {number} at */
    const follow = (at) => (leads[at] = this.numberOf(afterScore(now, scores[at])));
    /**
     * If two scores lead to the same position, so do all those between them.
     * @type {(low: number, high: number) => void}
     */
    function fillBetween(low, high) {
      if (leads[low] === leads[high]) leads.fill(leads[low], low, high);
      else if (high - low > 1) {
        const middle = (low + high) >> 1;
        follow(middle);
        fillBetween(low, middle);
        fillBetween(middle, high);
      }
    }
    follow(0);
    follow(scores.length - 1);
    fillBetween(0, scores.length - 1);
    return leads;
  }

  /** @param {number} number */
  leadsOf(number) {
    return cached(this.#leads, number, () => this.leadsFrom(this.at(number)));
  }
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
  const left = now.end || now.firstTo ? 0 : now.rounds - now.round - 1;
  const totals = contending(now).map((total) => total ?? Infinity);
  const toCome = totals.map((total, seat) => left + +(seat >= now.seat && total < Infinity));
  // No winning total is higher than this, so all the higher ones are alike.
  const beaten = 1 + Math.min(...totals.map((total, seat) => total + toCome[seat] * turns.highest));
  if (sum(toCome) === 1) {
    const lead = Math.min(...totals.slice(0, now.seat));
    const holds = totals.slice(0, now.seat).map((total) => total === lead);
    // A tied round goes to no one, whoever is in the tie.
    const holders = now.firstTo && countOf(holds, true) > 1 ? "tied" : holds;
    return `${now.seat} ${turns.kindOf(lead - totals[now.seat])} ${holders}`;
  }
  const lowest = Math.min(...totals);
  return `${left}/${now.seat} ${totals.map((total) => total < Infinity && Math.min(total, beaten) - lowest)}`;
}
